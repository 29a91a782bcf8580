#include "daemon/http/server.h"

#include <fcntl.h>
#include <poll.h>

#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/beast/http/string_body.hpp>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/base/exhaustion.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "daemon/http/connection_table.h"
#include "daemon/http/event_loop.h"
#include "daemon/service/limits.h"

namespace tilebase {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Error = boost::system::error_code;
using Socket = asio::generic::stream_protocol::socket;
using TlsSocket = asio::ssl::stream<Socket>;
using std::chrono::seconds;

constexpr uint32_t kMaxHeaderBytes = 16 << 10;
// Bodies and replies larger than kSmallBytes share kSharedBytes while they are under way.
constexpr size_t kSmallBytes = 16 << 10;
constexpr size_t kSharedBytes = size_t{128} << 20;
constexpr auto kTimeForFirstHeader = seconds(10);
constexpr auto kTimeForEachStep = seconds(60);  // A later header, a body, or a reply.
// Closing with input unread would reset the connection, and could lose the reply.
constexpr auto kTimeToLinger = seconds(2);
// Fewer than gRPC leaves, so that health checks get through when its port is full.
constexpr int kSpareDescriptors = 32;

std::string_view View(boost::beast::string_view text) { return {text.data(), text.size()}; }

// What connections share.
struct Shared {
  HttpServer::Handler handler;
  ConnectionTable connections{static_cast<size_t>(HalfOfDescriptors())};
  std::atomic<size_t> held_bytes = 0;
  asio::ssl::context tls{asio::ssl::context::tls_server};
  // Calls that wait for searches leave threads for the rest.
  EventLoop loop{kMaxSearchingCalls + 64};
};

// Has one operation pending at a time, whose handler keeps it alive.
template <class Stream>
class Connection : public std::enable_shared_from_this<Connection<Stream>> {
 public:
  template <class... Tls>
  Connection(Shared& shared, Socket socket, Tls&... tls)
      : shared_(shared),
        place_(shared.connections.Add(socket.native_handle(), kTimeForFirstHeader)),
        stream_(std::move(socket), tls...) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    Hold(0);
    shared_.connections.Remove(place_);
  }

  void Start() {
    if constexpr (kIsTls) {
      stream_.async_handshake(TlsSocket::server, Then(&Connection::ReadHeader));
    } else {
      ReadHeader({});
    }
  }

 private:
  static constexpr bool kIsTls = std::is_same_v<Stream, TlsSocket>;

  auto Then(void (Connection::*step)(Error)) {
    return [self = this->shared_from_this(), step](Error error, size_t /*bytes*/ = 0) {
      (*self.*step)(error);
    };
  }

  void ReadHeader(Error error) {
    if (error) return;
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    parser_->body_limit(kMaxMessageBytes);
    http::async_read_header(stream_, input_, *parser_, Then(&Connection::OnHeader));
  }

  void OnHeader(Error error) {
    if (error) return RefuseUnreadable(error);
    const auto& request = parser_->get();
    const auto has = [&](http::field field) { return request.count(field) > 0; };
    if (has(http::field::transfer_encoding) &&
        !EqualsIgnoringCase(View(request[http::field::transfer_encoding]), "chunked"))
      return Refuse(400, "the only Transfer-Encoding is chunked");
    if (has(http::field::content_encoding) && request[http::field::content_encoding] != "identity")
      return Refuse(415, "send the request without compression");
    if (View(request[http::field::range]).find(',') != std::string_view::npos)
      return Refuse(416, "ranges are not served");
    if (parser_->is_done()) return Answer();
    if (request.method() != http::verb::post) return Refuse(400, "only POST takes a body");
    place_->Allow(kTimeForEachStep);
    parser_->eager(true);
    if (!has(http::field::expect) || request.version() < 11) return ReadBody({});
    head_ = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(stream_, asio::buffer(head_), Then(&Connection::ReadBody));
  }

  void ReadBody(Error error) {
    if (error) return RefuseUnreadable(error);
    const size_t received = parser_->get().body().size();
    if (!Hold(received)) return Send(TooBusy(), /*keep_alive=*/false);
    if (parser_->is_done()) return Answer();
    input_.reserve(std::min(received, input_.max_size()));  // Reads grow with the body.
    http::async_read_some(stream_, input_, *parser_, Then(&Connection::ReadBody));
  }

  void Answer() {
    place_->StopWaiting();
    place_->owes_reply = true;
    auto& request = parser_->get();
    const std::string_view target = View(request.target());
    const auto has_left = [socket = place_->socket] {
      pollfd hung_up{socket, POLLRDHUP};
      return poll(&hung_up, 1, 0) > 0;
    };
    const HttpRequest whole = {View(request.method_string()),
                               target.substr(0, target.find('?')),
                               View(request[http::field::host]),
                               View(request[http::field::origin]),
                               request.body(),
                               has_left};
    absl::StatusOr<HttpReply> answered = CatchExhaustion([&]() -> absl::StatusOr<HttpReply> {
      return shared_.loop.Blocking([&] { return shared_.handler.answer(whole); });
    });
    HttpReply reply = answered.ok() ? *std::move(answered) : Refusal(answered.status());
    Send(Hold(reply.body.size()) ? std::move(reply) : TooBusy(), request.keep_alive());
  }

  // Whether there is room for this connection to hold `bytes` in all.
  bool Hold(size_t bytes) {
    if (bytes <= kSmallBytes) bytes = 0;
    return (shared_.held_bytes += bytes - std::exchange(held_bytes_, bytes)) <= kSharedBytes ||
           bytes == 0;
  }

  HttpReply Refusal(const absl::Status& status) {
    HttpReply reply = HttpReply::Error(status);
    reply.allowed_origin = shared_.handler.allow_origin(View(parser_->get()[http::field::origin]));
    return reply;
  }

  HttpReply TooBusy() {
    Hold(0);
    return Refusal(absl::ResourceExhaustedError(
        "too many large requests and replies are under way; try again shortly"));
  }

  // The rest of the request is unread, and must not pass for the next, so the connection closes.
  void Refuse(int status, const std::string& cause) {
    HttpReply reply = Refusal(absl::InvalidArgumentError(cause));
    reply.status = status;
    Send(std::move(reply), /*keep_alive=*/false);
  }

  void RefuseUnreadable(Error error) {
    if (error == http::error::body_limit) {
      Refuse(400, absl::StrCat("the request is larger than ", kMaxMessageBytes, " bytes"));
    } else if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      Refuse(431, absl::StrCat("the headers are larger than ", kMaxHeaderBytes, " bytes"));
    } else if (error.category() == make_error_code(http::error::end_of_stream).category() &&
               error != http::error::end_of_stream) {
      Refuse(400, "this is not HTTP/1.1: " + error.message());
    }
  }

  void Send(HttpReply reply, bool keep_alive) {
    const auto reason = http::obsolete_reason(static_cast<http::status>(reply.status));
    head_.clear();
    absl::StrAppend(&head_, "HTTP/1.1 ", reply.status, " ", ToAbsl(View(reason)),
                    "\r\nConnection: ", keep_alive ? "keep-alive" : "close",
                    "\r\nX-Content-Type-Options: nosniff"
                    "\r\nContent-Security-Policy: default-src 'self'; frame-ancestors 'none'\r\n");
    if (!reply.body.empty()) {
      absl::StrAppend(&head_, "Content-Type: ", reply.type,
                      "\r\nContent-Length: ", reply.body.size(), "\r\n");
    }
    if (!reply.allowed_origin.empty()) {
      absl::StrAppend(&head_, "Access-Control-Allow-Origin: ", reply.allowed_origin,
                      "\r\nAccess-Control-Allow-Headers: Content-Type\r\nVary: Origin\r\n");
    }
    head_ += "\r\n";
    if (parser_->get().method() != http::verb::head) body_ = std::move(reply.body);
    parser_.reset();
    place_->Allow(kTimeForEachStep);
    asio::async_write(stream_, std::array{asio::buffer(head_), asio::buffer(body_)},
                      Then(keep_alive ? &Connection::AwaitNext : &Connection::Close));
  }

  void ForgetReply() {
    std::string().swap(body_);
    Hold(0);
    place_->owes_reply = false;
  }

  void AwaitNext(Error error) {
    ForgetReply();
    if (input_.capacity() > kSmallBytes) input_.shrink_to_fit();
    place_->Allow(kTimeForEachStep);
    ReadHeader(error);
  }

  void Close(Error error) {
    if (error) return;
    ForgetReply();
    place_->Allow(kTimeToLinger);
    if constexpr (kIsTls) {
      stream_.async_shutdown(Then(&Connection::StopSending));
    } else {
      StopSending({});
    }
  }

  void StopSending(Error /*error*/) {
    shutdown(place_->socket, SHUT_WR);
    input_.clear();
    Discard({});
  }

  void Discard(Error error) {
    if (error) return;
    Socket* socket = nullptr;
    if constexpr (kIsTls) {
      socket = &stream_.next_layer();
    } else {
      socket = &stream_;
    }
    socket->async_read_some(input_.prepare(kSmallBytes), Then(&Connection::Discard));
  }

  Shared& shared_;
  const ConnectionTable::Place place_;
  Stream stream_;
  boost::beast::flat_buffer input_{size_t{4} * kMaxHeaderBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  std::string head_;
  std::string body_;
  size_t held_bytes_ = 0;
};

class BeastServer final : public HttpServer {
 public:
  BeastServer(std::unique_ptr<Listener> listener, Handler handler)
      : shared_{std::move(handler)}, listener_(std::move(listener)) {}

  ~BeastServer() override {
    listener_->Stop();
    for (int waits = 0; waits < 100 && shared_.connections.OwesReplies(); ++waits)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    shared_.loop.Stop();
  }

  absl::Status Start(const Access& access) {
    if (access.tls()) RETURN_IF_ERROR(access.SetUpTls(shared_.tls.native_handle()));
    Sweep();
    shared_.loop.Start();
    listener_->Start(kSpareDescriptors, [this, tls = access.tls()](FileDescriptor accepted, int) {
      // In the upper half, neither port's connections can crowd out the other's.
      FileDescriptor moved(fcntl(accepted.get(), F_DUPFD_CLOEXEC, HalfOfDescriptors()));
      if (moved.get() >= 0) accepted = std::move(moved);
      Socket socket(shared_.loop.context());
      Error error;
      // NOLINTNEXTLINE(bugprone-unused-return-value): it returns `error`.
      socket.assign({AF_UNSPEC, 0}, accepted.get(), error);
      if (error) return;
      accepted.Release();
      tls ? std::make_shared<Connection<TlsSocket>>(shared_, std::move(socket), shared_.tls)
                ->Start()
          : std::make_shared<Connection<Socket>>(shared_, std::move(socket))->Start();
    });
    return absl::OkStatus();
  }

 private:
  void Sweep() {
    shared_.connections.EndOverdue();
    sweeper_.expires_after(seconds(1));
    sweeper_.async_wait([this](Error /*error*/) { Sweep(); });
  }

  Shared shared_;
  asio::steady_timer sweeper_{shared_.loop.context()};
  std::unique_ptr<Listener> listener_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(const Access& access,
                                                              std::unique_ptr<Listener> listener,
                                                              Handler handler) {
  auto server = std::make_unique<BeastServer>(std::move(listener), std::move(handler));
  RETURN_IF_ERROR(server->Start(access));
  return server;
}

}  // namespace tilebase
