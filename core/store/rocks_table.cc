#include "core/store/rocks_table.h"

#include <rocksdb/db.h>
#include <rocksdb/env.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>

#include <map>
#include <memory>
#include <mutex>
#include <new>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/store/rows.h"

namespace tilebase {
namespace {

using RowVisitor = absl::FunctionRef<void(std::string_view, std::string_view)>;

// Keeps RocksDB's LOG file, and so the machine's details, out of the table.
class SilentLog : public rocksdb::Logger {
 public:
  using Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
};

// Tables are written once and read once from end to end, so caches and upkeep only cost time.
// Reading needs no background threads, and the child of a `fork` would fail to join them at its
// exit.
class ThreadlessEnv : public rocksdb::EnvWrapper {
 public:
  static rocksdb::Env* Get() {
    static auto* const env = new ThreadlessEnv;
    return env;
  }

  void IncBackgroundThreadsIfNeeded(int /*threads*/, Priority /*pool*/) override {}

 private:
  ThreadlessEnv() : EnvWrapper(rocksdb::Env::Default()) {}
};

rocksdb::Options TableOptions() {
  rocksdb::BlockBasedTableOptions blocks;
  blocks.no_block_cache = true;
  blocks.block_size = size_t{64} << 10;
  blocks.format_version = 5;  // Later RocksDBs default to formats that Debian's cannot read.
  rocksdb::Options options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(blocks));
  options.info_log = std::make_shared<SilentLog>();
  options.db_host_id.clear();
  options.compression = rocksdb::kNoCompression;
  options.disable_auto_compactions = true;
  options.allow_fallocate = false;
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  return options;
}

// An open database, with the entries in its default column family and the description in `about`.
class Rocks {
 public:
  enum Family { kEntries, kAbout };

  Rocks() = default;
  Rocks(const Rocks&) = delete;
  Rocks& operator=(const Rocks&) = delete;
  ~Rocks() {
    for (rocksdb::ColumnFamilyHandle* family : families_) db_->DestroyColumnFamilyHandle(family);
  }

  rocksdb::Status Open(const std::filesystem::path& folder, bool create) {
    rocksdb::Options options = TableOptions();
    if (!create) options.env = ThreadlessEnv::Get();
    options.create_if_missing = options.create_missing_column_families = create;
    const std::vector<rocksdb::ColumnFamilyDescriptor> families = {
        {rocksdb::kDefaultColumnFamilyName, options}, {"about", options}};
    const auto open = [&](auto* db) {
      return create ? rocksdb::DB::Open(options, folder, families, &families_, db)
                    : rocksdb::DB::OpenForReadOnly(options, folder, families, &families_, db);
    };
#if ROCKSDB_MAJOR >= 10
    return open(&db_);
#else
    rocksdb::DB* db = nullptr;
    rocksdb::Status status = open(&db);
    db_.reset(db);
    return status;
#endif
  }

  // Adds the rows that `produce` gives, in key order, as one file.
  rocksdb::Status Ingest(Family family, rocksdb::CompressionType compression,
                         absl::FunctionRef<void(RowVisitor)> produce) {
    rocksdb::Options options = TableOptions();
    options.compression = compression;
    options.compression_opts.level = 1;
    options.compression_opts.parallel_threads = compression == rocksdb::kNoCompression ? 1 : 2;
    const std::string file = db_->GetName() + "/rows.tmp";
    rocksdb::SstFileWriter writer({}, options, nullptr, /*invalidate_page_cache=*/false);
    rocksdb::Status status = writer.Open(file);
    produce([&](std::string_view key, std::string_view value) {
      if (status.ok()) status = writer.Put(key, value);
    });
    if (status.ok()) status = writer.Finish();
    if (!status.ok()) return status;
    rocksdb::IngestExternalFileOptions ingest;
    ingest.move_files = true;
    ingest.write_global_seqno = false;
    return db_->IngestExternalFile(families_[family], {file}, ingest);
  }

  template <class Visit>
  rocksdb::Status Scan(Family family, Visit visit, const std::string& from = "",
                       const std::string& until = "") {
    const rocksdb::Slice end(until);
    rocksdb::ReadOptions options;
    options.ignore_range_deletions =
        true;  // Tables have none, and looking for them costs each row.
    options.iterate_upper_bound = until.empty() ? nullptr : &end;
    const std::unique_ptr<rocksdb::Iterator> row(db_->NewIterator(options, families_[family]));
    for (row->Seek(from); row->Valid(); row->Next()) {
      visit(row->key().ToStringView(), row->value().ToStringView());
    }
    return row->status();
  }

 private:
  std::unique_ptr<rocksdb::DB> db_;
  std::vector<rocksdb::ColumnFamilyHandle*> families_;
};

absl::Status Check(const rocksdb::Status& status, absl::StatusCode code) {
  // RocksDB quotes what it found in a damaged file, which may be any bytes.
  return status.ok() ? absl::OkStatus() : absl::Status(code, absl::CHexEscape(status.ToString()));
}
// Only what is wrong with a table's own files is damage. An I/O error, such as a want of permission
// or of descriptors, says nothing of them, unless it is that one is missing.
absl::Status CheckRead(const rocksdb::Status& status) {
  const bool damaged = status.IsCorruption() || status.IsNotFound() || status.IsPathNotFound() ||
                       status.IsInvalidArgument() || status.IsNotSupported();
  return Check(status, damaged ? absl::StatusCode::kDataLoss : absl::StatusCode::kUnavailable);
}
absl::Status CheckWrite(const rocksdb::Status& status) {
  return Check(status, absl::StatusCode::kUnavailable);
}

// RocksDB also reports some I/O errors as corruption, so damage stands only if all files can be
// read.
absl::Status ConfirmDamage(const std::filesystem::path& folder, const absl::Status& fault) {
  if (!absl::IsDataLoss(fault)) return fault;
  std::error_code error;
  for (std::filesystem::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    if (IsRocksFileName(file->path().filename())) RETURN_IF_ERROR(CheckReadable(file->path()));
  }
  return error ? absl::UnavailableError("cannot read " + folder.string() + ": " + error.message())
               : fault;
}

// RocksDB 11 reads for ever if damage gives a record of the MANIFEST a recycled log's type. A
// record has a checksum, a length and a type, and lies within one block.
absl::Status CheckManifestTypes(const std::filesystem::path& folder) {
  constexpr size_t kBlock = 32 << 10;
  constexpr size_t kHeader = 7;
  constexpr uint8_t kLastPlainType = 4;
  for (const std::string& name : ListFolder(folder)) {
    if (!name.starts_with("MANIFEST-")) continue;
    const std::string log = ReadWholeFile(folder / name).value_or("");
    const auto byte = [&](size_t at) { return static_cast<uint8_t>(log[at]); };
    for (size_t at = 0; at + kHeader <= log.size();) {
      if (byte(at + 6) > kLastPlainType) return absl::DataLossError("its MANIFEST is corrupt");
      at += kHeader + byte(at + 4) + (byte(at + 5) << 8);
      if (kBlock - at % kBlock < kHeader) at += kBlock - at % kBlock;
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<TableDescription> OpenAndDescribe(const std::filesystem::path& folder,
                                                 Rocks& rocks) {
  RETURN_IF_ERROR(CheckManifestTypes(folder));
  RETURN_IF_ERROR(CheckRead(rocks.Open(folder, /*create=*/false)));
  std::map<std::string, std::string> about;
  RETURN_IF_ERROR(CheckRead(
      rocks.Scan(Rocks::kAbout, [&](auto key, auto value) { about.emplace(key, value); })));
  int format = 0;
  bool readable = absl::SimpleAtoi(about["format"], &format);
  if (format > kFormatVersion) {
    return absl::UnimplementedError(absl::StrCat(
        "it is in format ", format, ", and this release reads up to format ", kFormatVersion));
  }
  TableDescription description{
      .name = about["table"], .goal = about["goal"], .digest = about["digest"]};
  readable &= absl::SimpleAtoi(about["entries"], &description.entries);
  for (const absl::string_view count : absl::StrSplit(about["histogram"], ' ')) {
    readable &= absl::SimpleAtoi(count, &description.histogram.emplace_back());
  }
  if (!readable) return absl::DataLossError("its description is missing");
  return description;
}

// Fills the table's entries and digest, a share of the rows on each of a few threads.
absl::Status LoadRows(Rocks& rocks, Table& table) {
  const int shares = std::min(UsableCores(), 4);
  std::mutex mutex;
  absl::Status status;
  TableDigest digest;
  size_t bytes_filled = 0;
  ParallelFor(shares, shares, [&](int share) {
    RowLoader loader(table);
    const rocksdb::Status scanned = rocks.Scan(
        Rocks::kEntries, [&](auto key, auto value) { loader.Add(key, value); },
        share == 0 ? "" : KeyAtShare(table, share, shares),
        share + 1 == shares ? "" : KeyAtShare(table, share + 1, shares));
    const std::lock_guard lock(mutex);
    status.Update(CheckRead(scanned));
    digest.Add(loader.digest());
    bytes_filled += loader.bytes_filled();
  });
  // RocksDB opens a database with a cut MANIFEST without complaint, and without some rows.
  if (bytes_filled != table.size) status.Update(absl::DataLossError("rows are missing"));
  table.digest = digest.Finish(table);
  return status;
}

absl::StatusOr<Table> ReadAndCheck(const TableSpec& spec, const std::filesystem::path& folder) {
  Rocks rocks;
  ASSIGN_OR_RETURN(TableDescription description, OpenAndDescribe(folder, rocks));
  if (description.name != spec.name || description.goal != FormatBoard(spec.goal)) {
    return absl::DataLossError(absl::StrCat("it holds the table ", Quote(description.name)));
  }
  Table table(spec);
  table.histogram = std::move(description.histogram);
  RETURN_IF_ERROR(LoadRows(rocks, table));
  if (table.entries() != description.entries)
    return absl::DataLossError("its count does not match");
  if (table.digest != description.digest) return absl::DataLossError("its digest does not match");
  return table;
}

}  // namespace

absl::Status WriteRocksTable(const Table& table, const std::filesystem::path& folder) {
  Rocks rocks;
  RETURN_IF_ERROR(CheckWrite(rocks.Open(folder, /*create=*/true)));
  // Distances shrink to under half. Pattern bits do not shrink, and a small table loads faster raw.
  const bool compress = table.spec.complete() && !table.spec.small();
  TableDigest digest;
  RETURN_IF_ERROR(CheckWrite(rocks.Ingest(
      Rocks::kEntries, compress ? rocksdb::kZSTD : rocksdb::kNoCompression, [&](RowVisitor put) {
        ForEachRow(table, [&](std::string_view key, std::string_view value) {
          digest.AddRow(key, value);
          put(key, value);
        });
      })));
  return CheckWrite(rocks.Ingest(Rocks::kAbout, rocksdb::kNoCompression, [&](RowVisitor put) {
    put("digest", digest.Finish(table));
    put("entries", absl::StrCat(table.entries()));
    put("format", absl::StrCat(kFormatVersion));
    put("goal", FormatBoard(table.spec.goal));
    put("histogram", absl::StrJoin(table.histogram, " "));
    put("puzzle", PuzzleName(table.spec.goal.puzzle));
    put("table", table.spec.name);
  }));
}

absl::StatusOr<TableDescription> DescribeRocksTable(const std::filesystem::path& folder) {
  Rocks rocks;
  absl::StatusOr<TableDescription> description = OpenAndDescribe(folder, rocks);
  RETURN_IF_ERROR(ConfirmDamage(folder, description.status()));
  return description;
}

absl::StatusOr<Table> ReadRocksTable(const TableSpec& spec,
                                     const std::filesystem::path& folder) try {
  absl::StatusOr<Table> table = ReadAndCheck(spec, folder);
  RETURN_IF_ERROR(ConfirmDamage(folder, table.status()));
  return table;
} catch (const std::bad_alloc&) {
  return absl::ResourceExhaustedError("there is not enough memory to load it");
}

bool IsRocksFileName(const std::string& name) {
  return name == "CURRENT" || name == "IDENTITY" || name == "LOCK" || name.starts_with("LOG") ||
         name.starts_with("MANIFEST-") || name.starts_with("OPTIONS-") ||
         ((name.ends_with(".sst") || name.ends_with(".log")) &&
          IsDigits(name.substr(0, name.size() - 4)));
}

}  // namespace tilebase
