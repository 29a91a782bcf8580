#include "daemon/service/service.h"

#include <google/protobuf/util/time_util.h>

#include "core/puzzle/picture.h"
#include "daemon/service/requests.h"

namespace tilebase {
namespace {

google::protobuf::Duration ToApi(absl::Duration duration) {
  return google::protobuf::util::TimeUtil::TimevalToDuration(absl::ToTimeval(duration));
}

}  // namespace

Service::Service(TableSource& tables, const Limits& limits, Observer& observer)
    : tables_(tables),
      limits_(limits),
      backend_{Engine(tables), SearchQueue(limits.queued_searches),
               MemoryAllowance(limits.search_memory),
               WorkerPool({limits.workers, limits.searches_give_way}), observer} {}

template <class Request>
absl::Status Service::Run(const Caller& caller, const Request& request, v1::Answer& reply) {
  ASSIGN_OR_RETURN(const Settings settings, SettingsOf(request, limits_));
  ASSIGN_OR_RETURN(const CallTexts texts, TextsOf(request));
  SingleWriter writer(settings.question, reply);
  Call call(backend_, caller, settings);
  RETURN_IF_ERROR(call.Answer(texts, writer));
  // At the deadline, what was proved by then is the answer.
  absl::Status stop = call.WhyStopped();
  return absl::IsDeadlineExceeded(stop) && writer.full() ? absl::OkStatus() : stop;
}

template <class Request>
absl::Status Service::Run(const Caller& caller, const Request& request, v1::AnswerBatch& reply) {
  ASSIGN_OR_RETURN(const Settings settings, SettingsOf(request, limits_));
  ASSIGN_OR_RETURN(const CallTexts texts,
                   TextsOf(request, {request.boards(), request.goals(), MovesOf(request)}));
  BatchWriter writer(settings.question, texts.count, nullptr);
  RETURN_IF_ERROR(Call(backend_, caller, settings).Answer(texts, writer));
  writer.MoveTo(reply);
  return absl::OkStatus();
}

template absl::Status Service::Run(const Caller&, const v1::SolveRequest&, v1::Answer&);
template absl::Status Service::Run(const Caller&, const v1::HintRequest&, v1::Answer&);
template absl::Status Service::Run(const Caller&, const v1::CheckRequest&, v1::Answer&);
template absl::Status Service::Run(const Caller&, const v1::BatchSolveRequest&, v1::AnswerBatch&);
template absl::Status Service::Run(const Caller&, const v1::BatchHintRequest&, v1::AnswerBatch&);
template absl::Status Service::Run(const Caller&, const v1::BatchCheckRequest&, v1::AnswerBatch&);

absl::Status Service::Run(const Caller& caller, const v1::StreamRequest& request,
                          Stream<v1::AnswerPart>& stream) {
  const auto answer = [&](const auto& batch) -> absl::Status {
    ASSIGN_OR_RETURN(Settings settings, SettingsOf(batch, limits_));
    settings.run = request.run();
    settings.place = request.place();
    ASSIGN_OR_RETURN(const CallTexts texts,
                     TextsOf(batch, {request.boards(), request.goals(), request.moves()}));
    BatchWriter writer(settings.question, texts.count, &stream);
    absl::Status status = Call(backend_, caller, settings).Answer(texts, writer);
    writer.Send(/*last=*/status.ok());
    return status;
  };
  if (request.has_hint()) return answer(request.hint());
  return request.has_check() ? answer(request.check()) : answer(request.solve());
}

absl::Status Service::Run(const Caller& /*caller*/, const v1::DrawRequest& request,
                          v1::Picture& reply) {
  ASSIGN_OR_RETURN(const CallTexts texts, TextsOf(request));
  ASSIGN_OR_RETURN(const Notation notation, NotationOf(request));
  ASSIGN_OR_RETURN(*reply.mutable_svg(),
                   DrawPicture({{request.board(), request.goal(), texts.size, texts.metric},
                                request.moves(),
                                notation}));
  return absl::OkStatus();
}

absl::Status Service::Run(const Caller& /*caller*/, const v1::GetInfoRequest& /*request*/,
                          v1::Info& reply) {
  reply.set_version(TILEBASE_VERSION);
  for (const std::shared_ptr<const ServedTable>& served : tables_.Stored()) {
    const Table& table = served->table();
    v1::TableInfo& info = *reply.add_tables();
    info.set_name(table.spec.name);
    info.set_version(static_cast<int64_t>(table.version));
    info.set_goal(FormatBoard(table.spec.goal));
    info.set_entries(static_cast<int64_t>(table.entries()));
    info.set_digest(table.digest);
    info.mutable_histogram()->Add(table.histogram.begin(), table.histogram.end());
  }
  v1::Limits& limits = *reply.mutable_limits();
  limits.set_batch_boards(kMaxBatchBoards);
  limits.set_message_bytes(kMaxMessageBytes);
  limits.set_queued_searches(static_cast<int>(limits_.queued_searches));
  limits.set_searching_calls(kMaxSearchingCalls);
  *limits.mutable_default_time_limit() = ToApi(limits_.default_time_limit);
  *limits.mutable_max_time_limit() = ToApi(limits_.max_time_limit);
  limits.set_listed_solutions(kMaxListedSolutions);
  limits.set_max_effort(limits_.max_effort());
  limits.set_workers(limits_.workers);
  return absl::OkStatus();
}

}  // namespace tilebase
