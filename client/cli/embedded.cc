#include "client/cli/embedded.h"

#include <grpcpp/server.h>

#include "builder/build.h"
#include "client/cli/console.h"
#include "core/base/status_macros.h"
#include "core/store/memory.h"
#include "core/tables/compute.h"
#include "daemon/service/grpc_service.h"

namespace tilebase {
namespace {

absl::StatusOr<Table> LoadTable(const Database& database, const TableSpec& spec) {
  absl::StatusOr<Table> table = database.LoadNewest(spec, [](const absl::Status& passed_over) {
    Say("using an older version, because " + std::string(passed_over.message()));
  });
  if (table.ok() || absl::IsNotFound(table.status())) return table;
  // Under its own code, the client would take this for a lost or a busy daemon, and try again.
  return absl::FailedPreconditionError(table.status().message());
}

// Stores the table if the database can be written, and otherwise keeps it in memory only.
Table BuildOrComputeTable(const Database& database, const TableSpec& spec,
                          const LayerReport& report) {
  Say("building the table " + spec.name + " in " + database.folder().string() + ", once");
  absl::StatusOr<Table> table = BuildTable(database, spec, {.only_if_missing = true, .say = Say});
  if (table.ok()) return *std::move(table);
  Say("it is not stored: " + std::string(table.status().message()));
  return ComputeTable(spec, report);
}

}  // namespace

struct EmbeddedDaemon::Parts {
  Database database;
  bool load_all;
  TableSource tables{
      {.load = [this](const TableSpec& spec) { return LoadTable(database, spec); },
       .may_compute =
           [](const TableSpec& spec) { return MemoryToCompute(spec) <= AvailableMemory(); },
       .compute =
           [this](const TableSpec& spec, const LayerReport& report) {
             return BuildOrComputeTable(database, spec, report);
           }}};
  Observer unobserved;
  Service service{tables, Limits::Embedded(AvailableMemory()), unobserved};
  GrpcService grpc_service{service};
  std::unique_ptr<grpc::Server> server;
};

EmbeddedDaemon::EmbeddedDaemon(const std::string& folder, bool load_all)
    : parts_(new Parts{Database(folder), load_all}) {}

EmbeddedDaemon::~EmbeddedDaemon() { parts_->service.StopSearching(); }

absl::StatusOr<Client> EmbeddedDaemon::Connect() {
  if (parts_->load_all) {
    for (const auto& tables : {EightPuzzleTables(), parts_->database.Tables()}) {
      for (const TableSpec& spec : tables) RETURN_IF_ERROR(parts_->tables.Find(spec).status());
    }
  }
  grpc::ServerBuilder builder;
  parts_->grpc_service.AddTo(builder);
  parts_->server = builder.BuildAndStart();
  if (parts_->server == nullptr) return absl::InternalError("cannot start the embedded service");
  return Client(parts_->server->InProcessChannel({}), "this process");
}

}  // namespace tilebase
