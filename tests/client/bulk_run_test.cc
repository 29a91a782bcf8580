#include "client/bulk_run.h"

#include <grpcpp/grpcpp.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "daemon/service/grpc_service.h"
#include "tests/support/asking.h"
#include "tests/support/tables.h"

namespace tilebase {
namespace {

class CallCounter : public Observer {
 public:
  void OnCall(const char* /*method*/, const absl::Status& status,
              Clock::duration /*took*/) override {
    ++(absl::IsResourceExhausted(status) ? refused : served);
  }

  std::atomic<int> served = 0;
  std::atomic<int> refused = 0;
};

// The real service, on loopback, with no tables and a short queue.
class Bulk : public testing::Test {
 protected:
  Bulk() {
    grpc::ServerBuilder builder;
    int port = 0;
    grpc_service.AddTo(
        builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port));
    server = builder.BuildAndStart();
    client = Client::Connect("127.0.0.1:" + std::to_string(port)).value();
    std::mt19937 random(6);
    for (Board& board : boards) board = Shuffled(StandardGoal(kKnights), random);
  }

  // Sends the boards in `batches` equal batches, and checks each answer against a single call's.
  void Run(size_t batches, const BulkOptions& options) {
    std::vector<std::string> moves;
    BulkRun run(*client, v1::BatchSolveRequest(), options);
    for (size_t first = 0; first < boards.size(); first += boards.size() / batches) {
      Batch batch;
      for (const Board& board : std::span(boards).subspan(first, boards.size() / batches))
        batch.Add(FormatBoard(board));
      run.Submit(batch, [&](AnswerReader& answers) {
        while (const AnswerView* answer = answers.Next()) moves.emplace_back(answer->moves);
        return true;
      });
    }
    ASSERT_TRUE(run.Finish().ok());
    calls_served = calls.served;
    ASSERT_EQ(moves.size(), boards.size());
    for (size_t i = 0; i < boards.size(); i += 7)
      ASSERT_EQ(moves[i], client->Solve(FormatBoard(boards[i])).value().moves());
  }

  TableSource tables = OnlyTables({});
  CallCounter calls;
  Service service{tables, {.workers = 1, .queued_searches = 10}, calls};
  GrpcService grpc_service{service};
  std::unique_ptr<grpc::Server> server;
  std::optional<Client> client;
  std::vector<Board> boards = std::vector<Board>(3000);
  int calls_served = 0;
};

TEST_F(Bulk, SendsAgainWhatADeadlineLeftPending) {
  Run(1, {.call_timeout = std::chrono::milliseconds(20)});
  EXPECT_GT(calls_served, 1);
}

TEST_F(Bulk, SlowsDownWhenTheQueueIsFull) {
  Run(6, {});
  EXPECT_GT(calls.refused, 0);
}

TEST_F(Bulk, AnyBytesMeanWhatTheyDoInASingleCall) {
  std::mt19937 random(7);
  const auto any_text = [&](std::string text) {
    const std::string noise("\n\n\n\r/; ,[]0x\t\xFF\xC2\0", 16);
    for (size_t edits = random() % 3; edits > 0; --edits) {
      text.insert(random() % 2 == 0 ? text.size() : random() % (text.size() + 1), 1,
                  noise[random() % noise.size()]);
    }
    return text;
  };
  std::vector<v1::CheckRequest> requests(3000);
  Batch batch;
  for (v1::CheckRequest& request : requests) {
    const std::array texts = {any_text(random() % 2 == 0 ? "123456708" : "1 2 3/4 5 6/7 0 8"),
                              any_text(random() % 4 == 0 ? "123456078" : ""), any_text("r")};
    batch.Add(texts[0], texts[1], texts[2]);
    request.set_board(ValidUtf8(texts[0]));
    request.set_goal(ValidUtf8(texts[1]));
    request.set_moves(ValidUtf8(texts[2]));
  }
  std::map<v1::Verdict, int> verdicts;
  auto request = requests.begin();
  BulkRun run(*client, v1::BatchCheckRequest());
  run.Submit(batch, [&](AnswerReader& answers) {
    for (const AnswerView* answer = nullptr; (answer = answers.Next()) != nullptr; ++request) {
      const v1::Answer single = client->Check(*request).value();
      EXPECT_EQ(std::tuple(answer->outcome, answer->distance, answer->verdict),
                std::tuple(single.outcome(), single.distance(), single.verdict()))
          << request->DebugString();
      ++verdicts[answer->verdict];
    }
    return true;
  });
  ASSERT_TRUE(run.Finish().ok());
  EXPECT_EQ(request, requests.end());
  EXPECT_GT(verdicts[v1::VERDICT_OPTIMAL], 300);
  EXPECT_GT(verdicts[v1::VERDICT_UNSPECIFIED], 300);
}

TEST_F(Bulk, NoTextPutsTheAnswersOutOfStep) {
  const std::vector<std::string> texts = {"",     "1 2\n0 3", "\xFF\xFE", std::string("1\0", 2),
                                          "1230", ""};
  size_t next = 0;
  std::vector<v1::Outcome> outcomes;
  ASSERT_TRUE(client
                  ->SolveAll(
                      {},
                      [&] {
                        return next < texts.size() ? std::optional<std::string_view>(texts[next++])
                                                   : std::nullopt;
                      },
                      [&](const AnswerView& answer) { outcomes.push_back(answer.outcome); })
                  .ok());
  EXPECT_EQ(outcomes, std::vector({v1::OUTCOME_INVALID, v1::OUTCOME_SOLVED, v1::OUTCOME_INVALID,
                                   v1::OUTCOME_INVALID, v1::OUTCOME_SOLVED, v1::OUTCOME_INVALID}));
}

}  // namespace
}  // namespace tilebase
