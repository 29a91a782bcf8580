#include <google/protobuf/util/json_util.h>

#include "absl/strings/str_format.h"
#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "core/base/text.h"

namespace tilebase {
namespace {

std::string DurationText(const google::protobuf::Duration& duration) {
  return absl::FormatDuration(absl::Seconds(duration.seconds()) +
                              absl::Nanoseconds(duration.nanos()));
}

std::string AsText(const v1::Info& info, const Flags& flags) {
  std::string text =
      absl::StrFormat("Tilebase %s, %s\n\n%-18s %7s %11s  %-32s  %s\n", info.version(),
                      flags.server.empty() ? "embedded" : "at " + flags.server, "Table", "Version",
                      "Entries", "Digest", "Goal");
  for (const v1::TableInfo& table : info.tables()) {
    absl::StrAppendFormat(&text, "%-18s %7d %11d  %s  %s\n", table.name(), table.version(),
                          table.entries(), table.digest(), table.goal());
  }
  const v1::Limits& limits = info.limits();
  absl::StrAppendFormat(&text,
                        "\nLimits\n"
                        "  boards in a batch    %d\n"
                        "  bytes in a message   %d\n"
                        "  queued searches      %d, from %d calls\n"
                        "  time for a board     %s, or up to %s on request\n"
                        "  greatest effort      %d\n"
                        "  solutions listed     %d\n"
                        "  search workers       %d\n",
                        limits.batch_boards(), limits.message_bytes(), limits.queued_searches(),
                        limits.searching_calls(), DurationText(limits.default_time_limit()),
                        DurationText(limits.max_time_limit()), limits.max_effort(),
                        limits.listed_solutions(), limits.workers());
  return text;
}

std::string AsCsv(const v1::Info& info) {
  std::string text = "table,version,entries,digest,goal\n";
  for (const v1::TableInfo& table : info.tables()) {
    absl::StrAppendFormat(&text, "%s,%d,%d,%s,%s\n", table.name(), table.version(), table.entries(),
                          table.digest(), table.goal());
  }
  return text;
}

std::string Histograms(const v1::Info& info, bool as_csv) {
  std::string text = as_csv ? "table,distance,entries\n" : "";
  for (const v1::TableInfo& table : info.tables()) {
    if (!as_csv)
      absl::StrAppendFormat(&text, "%s%s, to %s\nDistance     Entries\n", text.empty() ? "" : "\n",
                            table.name(), table.goal());
    for (int distance = 0; const int64_t entries : table.histogram()) {
      text += as_csv ? absl::StrFormat("%s,%d,%d\n", table.name(), distance, entries)
                     : absl::StrFormat("%8d %11d\n", distance, entries);
      ++distance;
    }
  }
  return text;
}

absl::Status KeepOnly(const std::vector<std::string>& names, v1::Info& info) {
  google::protobuf::RepeatedPtrField<v1::TableInfo> kept;
  for (const std::string& name : names) {
    const int before = kept.size();
    for (const v1::TableInfo& table : info.tables()) {
      if (table.name() == name || table.name().starts_with(name + ".")) *kept.Add() = table;
    }
    if (kept.size() == before)
      return absl::OutOfRangeError("no table " + Quote(name) +
                                   " is stored; tilebase-build makes one");
  }
  if (!names.empty()) info.mutable_tables()->Swap(&kept);
  return absl::OkStatus();
}

std::string AsJson(const v1::Info& info) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string text;
  static_cast<void>(google::protobuf::util::MessageToJsonString(info, &text, options));
  return text + "\n";
}

}  // namespace

int ShowInfo(const Client& client, const Flags& flags) {
  absl::StatusOr<v1::Info> info = client.GetInfo();
  const absl::Status status = info.ok() ? KeepOnly(flags.arguments, *info) : info.status();
  if (!status.ok()) return ExitStatusFor(status);
  const bool as_csv = flags.output == Format::kCsv;
  return ExitStatusFor(WriteOut(flags.output == Format::kJsonl ? AsJson(*info)
                                : flags.histogram              ? Histograms(*info, as_csv)
                                : as_csv                       ? AsCsv(*info)
                                                               : AsText(*info, flags)));
}

}  // namespace tilebase
