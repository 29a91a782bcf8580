// solve ADDRESS < boards: solves one board, and then every line of standard input.

#include <iostream>
#include <string>

#include "client/client.h"

int main(int argc, char** argv) {
  const auto client = tilebase::Client::Connect(argc > 1 ? argv[1] : "127.0.0.1:50051");
  const auto one = client.ok() ? client->Solve("2 3 4 1 5 x 7 6 8") : client.status();
  if (!one.ok()) {
    std::cerr << one.status().message() << "\n";
    return 1;
  }
  std::cout << one->distance() << " " << one->moves() << "\n";

  std::string line;
  const absl::Status status = client->SolveAll(
      /*settings=*/{},
      [&]() -> std::optional<std::string_view> {
        if (!std::getline(std::cin, line)) return std::nullopt;
        return line;
      },
      [](const tilebase::AnswerView& answer) {
        std::cout << tilebase::v1::Outcome_Name(answer.outcome) << " " << answer.distance << "\n";
      });
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
