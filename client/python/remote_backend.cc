#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "client/bulk_run.h"
#include "client/python/backend.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"

namespace tilebase::python {
namespace {

class Remote final : public Backend {
 public:
  explicit Remote(Client client) : client_(std::move(client)) {}

  absl::Status Answer(const Work& work, Watch& watch) override {
    const v1::StreamRequest& asked = work.settings;
    const auto run_of = [&](const auto& batch) {
      BulkOptions options = {.deliver_in_parts = true, .has_known_moves = true};
      options.AllowFor(std::chrono::seconds(batch.time_limit().seconds()), batch.effort());
      return std::make_unique<BulkRun>(client_, batch, options);
    };
    const std::unique_ptr<BulkRun> run = asked.has_hint()    ? run_of(asked.hint())
                                         : asked.has_check() ? run_of(asked.check())
                                                             : run_of(asked.solve());
    std::future<absl::Status> status = std::async(std::launch::async, [&] {
      for (size_t row = 0; row < work.rows && !run->ended();) {
        const auto chunk = std::make_shared<Chunk>(row);
        const Batch& batch = chunk->records.batch();
        while (row + batch.size() < work.rows && !run->IsFull(batch)) work.fill(*chunk, 1);
        row += batch.size();
        run->Submit({chunk, &batch},
                    [&work, chunk](AnswerReader& answers) { return work.take(*chunk, answers); });
      }
      return run->Finish();
    });
    if (!watch.WaitFor(status)) run->Cancel();
    return status.get();
  }

  // A draw can be ended only between its pages, so after Ctrl-C its thread is left to see to that.
  absl::Status Generate(const v1::GenerateRequest& request, v1::GenerateResponse& all,
                        Watch& watch) override {
    struct Draw {
      v1::GenerateResponse all;
      std::atomic<bool> is_wanted = true;
    };
    const auto draw = std::make_shared<Draw>();
    std::packaged_task<absl::Status()> task([client = client_, request, draw] {
      return client.Generate(request, [&](const v1::GenerateResponse& part) {
        JoinPage(part, draw->all);
        return draw->is_wanted.load();
      });
    });
    std::future<absl::Status> status = task.get_future();
    std::thread thread(std::move(task));
    if (!watch.WaitFor(status)) {
      draw->is_wanted = false;
      thread.detach();
      return absl::CancelledError();
    }
    thread.join();
    all = std::move(draw->all);
    return status.get();
  }

 private:
  Client client_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Backend>> RemoteBackend(const std::string& servers,
                                                       const std::optional<TlsOptions>& tls) {
  ASSIGN_OR_RETURN(Client client, Client::Connect(servers, tls));
  return std::make_unique<Remote>(std::move(client));
}

}  // namespace tilebase::python
