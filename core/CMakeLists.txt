tilebase_library(base base ${abseil} Threads::Threads)
tilebase_library(puzzle puzzle tilebase_base)
tilebase_library(search search tilebase_puzzle)
tilebase_library(tables tables tilebase_search)
tilebase_library(engine engine tilebase_tables)
if(TILEBASE_ENGINE_ONLY)
  return()
endif()

# Linked statically, RocksDB scans rows half as fast again, and costs a cold run no symbol look-ups.
find_library(ROCKSDB_ARCHIVE librocksdb.a REQUIRED)
tilebase_library(store store tilebase_tables PkgConfig::xxhash ${ROCKSDB_ARCHIVE} bz2 lz4 snappy z
                 zstd)
