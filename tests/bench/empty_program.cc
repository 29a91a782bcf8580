// The floor for a cold run: it links gRPC and RocksDB, and does nothing.

#include <grpcpp/grpcpp.h>
#include <rocksdb/version.h>

int main() { return grpc::Version().empty() || rocksdb::GetRocksVersionAsString().empty() ? 1 : 0; }
