#include <algorithm>
#include <atomic>
#include <future>
#include <tuple>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "client/python/backend.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/store/database.h"
#include "core/store/memory.h"
#include "core/tables/compute.h"
#include "daemon/service/service.h"

namespace tilebase::python {
namespace {

constexpr size_t kRowsPerChunk = 4096;
// All their chunks fit the service's queue.
constexpr size_t kMostThreads = 16;

// It calls the service directly, since gRPC does not survive a `fork`.
class Local final : public Backend {
 public:
  explicit Local(const std::string& folder) : database_(folder) {
    OpenTables();
    StartService();
  }

  absl::Status Answer(const Work& work, Watch& watch) override {
    ++calls_;
    const absl::Cleanup end_call = [this] { --calls_; };
    std::atomic<size_t> next_row = 0;
    if (work.rows <= kRowsPerChunk)
      return Drain(work, next_row, watch, {.has_left = [&] { return watch.Poll(); }});
    std::vector<std::future<absl::Status>> threads(std::min(
        {work.rows / kRowsPerChunk + 1, static_cast<size_t>(UsableCores()), kMostThreads}));
    for (auto& thread : threads) {
      thread = std::async(std::launch::async, [&] {
        return Drain(work, next_row, watch, {.has_left = [&] { return watch.stopped(); }});
      });
    }
    absl::Status status;
    for (auto& thread : threads) {
      watch.WaitFor(thread);
      status.Update(thread.get());
    }
    return status;
  }

  absl::Status Generate(const v1::GenerateRequest& request, v1::GenerateResponse& all,
                        Watch& watch) override {
    ++calls_;
    const absl::Cleanup end_call = [this] { --calls_; };
    v1::GenerateRequest next = request;
    Stream<v1::GenerateResponse> add = [&](const v1::GenerateResponse& part, bool /*last*/) {
      const size_t boards = CountLines(part.boards());
      next.set_seed(part.seed());
      next.set_offset(next.offset() + static_cast<int64_t>(boards));
      JoinPage(part, all);
      watch.set_total(part.total());
      watch.AddDone(boards);
    };
    do {
      RETURN_IF_ERROR(service_->Handle("", {.has_left = [&] { return watch.Poll(); }},
                                       v1::GenerateRequest(next), add));
    } while (next.offset() < all.total() && !watch.Poll());
    return absl::OkStatus();
  }

  // What the lost threads may have locked is left as it is, and never used again.
  void AfterFork() override {
    if (calls_.exchange(0) > 0) {
      std::ignore = tables_.release();
      OpenTables();
    }
    std::ignore = service_.release();
    StartService();
  }

 private:
  void OpenTables() {
    tables_ = std::make_unique<TableSource>(TableSource::Hooks{
        .load =
            [this](const TableSpec& spec) {
              return database_.LoadNewest(spec, [](const absl::Status& /*passed_over*/) {});
            },
        .may_compute =
            [](const TableSpec& spec) { return MemoryToCompute(spec) <= AvailableMemory(); }});
  }

  void StartService() {
    service_ =
        std::make_unique<Service>(*tables_, Limits::Embedded(AvailableMemory()), unobserved_);
  }

  absl::Status Drain(const Work& work, std::atomic<size_t>& next_row, const Watch& watch,
                     const Caller& caller) {
    v1::StreamRequest request = work.settings;
    for (size_t first = 0;
         !watch.stopped() && (first = next_row.fetch_add(kRowsPerChunk)) < work.rows;) {
      Chunk chunk(first);
      const size_t rows = std::min(kRowsPerChunk, work.rows - first);
      work.fill(chunk, rows);
      bool wants_more = true;
      Stream<v1::AnswerPart> take = [&](v1::AnswerPart& part, bool /*last*/) {
        if (!wants_more || !MakeReadable(part, rows).ok()) return;
        AnswerReader answers({&part, 1});
        wants_more = work.take(chunk, answers);
      };
      absl::Status status;
      while (chunk.answered < rows && wants_more && status.ok() && !watch.stopped()) {
        chunk.records.batch().Fill(chunk.answered, /*with_moves=*/true, request);
        status = service_->Handle("", caller, request, take);
      }
      if (wants_more && status.ok()) continue;
      next_row = work.rows;
      return status;
    }
    return absl::OkStatus();
  }

  Database database_;
  Observer unobserved_;
  std::unique_ptr<TableSource> tables_;
  std::unique_ptr<Service> service_;
  std::atomic<int> calls_ = 0;
};

}  // namespace

std::unique_ptr<Backend> LocalBackend(const std::string& folder) {
  return std::make_unique<Local>(folder);
}

}  // namespace tilebase::python
