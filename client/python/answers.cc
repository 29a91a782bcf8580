#include "client/python/answers.h"

#include <algorithm>
#include <array>
#include <limits>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/output/remedies.h"
#include "client/python/column.h"
#include "core/base/exhaustion.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/problem_text.h"
#include "core/puzzle/remedy.h"

namespace tilebase::python {
namespace {

namespace py = pybind11;

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kUnproved = std::numeric_limits<double>::quiet_NaN();

std::string Worded(std::string_view facts, std::span<const v1::Remedy> remedies) {
  std::string detail(facts);
  for (const v1::Remedy remedy : remedies)
    WordRemedy(remedy, {" or give size=", " (moves=\"tile\")", " (moves=\"blank\")"}, detail);
  return detail;
}

// One call's rows, on their way through a backend.
class Rows {
 public:
  Rows(const Settings& settings, py::handle boards, py::handle goals, py::handle moves,
       py::handle progress)
      : settings_(settings),
        boards_(boards),
        goals_(goals),
        moves_(moves),
        watch_(progress, size()) {
    for (const Column* other : {&goals_, &moves_}) {
      if (other->rows().value_or(size()) == size()) continue;
      throw py::value_error(absl::StrCat("there are ", size(), " boards, but ", *other->rows(),
                                         other == &goals_ ? " goals" : " texts of moves"));
    }
  }

  size_t size() const { return boards_.rows().value_or(1); }

  // Calls `take(row, record, answer)` for each board, within a `Guard`. What it returns is a fault.
  template <class Guard, class Take>
  void Ask(Backend& backend, Take take) {
    const auto fill = [&](Chunk& chunk, size_t rows) {
      thread_local std::array<TextBuffer, 2> scratch;
      const size_t first = chunk.first_row + chunk.records.batch().size();
      for (size_t row = first; row < first + rows; ++row) {
        chunk.records.Add({.line = row,
                           .board = boards_.At(row, scratch[0]),
                           .goal = goals_.At(row, scratch[1]),
                           .moves = moves_.At(row, scratch[1])});
      }
    };
    const auto take_all = [&](Chunk& chunk, AnswerReader& answers) {
      [[maybe_unused]] const Guard guard;
      size_t place = chunk.answered;
      for (const AnswerView* answer = nullptr; (answer = answers.Next()) != nullptr; ++place) {
        const size_t row = chunk.first_row + place;
        if (answer->outcome == v1::OUTCOME_INVALID)
          return Fail(row, Worded(answer->detail, answer->remedies));
        if (const char* fault = take(row, chunk.records[place], *answer)) return Fail(row, fault);
      }
      watch_.AddDone(place - std::exchange(chunk.answered, place));
      return true;
    };
    absl::Status status;
    {
      const py::gil_scoped_release released;
      if (AreReadable()) {
        status = CatchExhaustion(
            [&] { return backend.Answer({settings_.request, size(), fill, take_all}, watch_); });
      }
    }
    watch_.Finish(status);
    if (!fault_.empty()) throw py::value_error(fault_);
  }

 private:
  // Hours of searching must not be lost to a faulty board near the end, so that is found first.
  // Boards of nine cells take no search.
  bool AreReadable() {
    std::array<TextBuffer, 2> scratch;
    Board board;
    for (size_t row = 0; size() > 1 && !boards_.has_nine_cells() && row < size(); ++row) {
      const ProblemTexts texts = {boards_.At(row, scratch[0]), goals_.At(row, scratch[1]),
                                  settings_.output.size};
      absl::Status status = ParseBoard(texts.board, texts.size, board);
      if (!status.ok()) status = FinishProblem(texts, status, board).status();
      if (status.ok()) continue;
      const bool needs_size = (RemediesOf(status) & kGiveSize) != 0;
      const std::vector remedies(needs_size ? 1 : 0, v1::REMEDY_GIVE_SIZE);
      return Fail(row, Worded(std::string(status.message()), remedies));
    }
    return true;
  }

  bool Fail(size_t row, const std::string& cause) {
    const std::lock_guard lock(mutex_);
    if (row < faulty_row_) fault_ = boards_.rows() ? absl::StrCat("row ", row, ": ", cause) : cause;
    faulty_row_ = std::min(faulty_row_, row);
    return false;
  }

  const Settings& settings_;
  const Column boards_;
  const Column goals_;
  const Column moves_;
  Watch watch_;
  std::mutex mutex_;  // Guards the next two.
  size_t faulty_row_ = SIZE_MAX;
  std::string fault_;
};

py::str TextOf(std::string_view text) { return {text.data(), text.size()}; }

py::object ToPython(const Value& value, const AnswerView& answer) {
  if (value.kind == Value::kNumber) return py::int_(value.number);
  if (value.kind == Value::kText) return TextOf(value.text);
  if (value.kind == Value::kDecimal) return py::float_(TextOf(value.text));
  py::list items;
  if (value.kind == Value::kOptions) {
    for (const OptionView& option : answer.options) {
      py::dict item(py::arg("move") = TextOf(option.move), py::arg("distance") = py::none());
      item[option.proved ? "distance" : "lower_bound"] = option.distance;
      items.append(item);
    }
  } else if (value.number > 0 || !value.text.empty()) {
    for (const absl::string_view item : absl::StrSplit(ToAbsl(value.text), ',')) {
      const py::object text = TextOf({item.data(), item.size()});
      items.append(value.kind == Value::kList ? text
                   : item == "?"              ? py::none()
                                              : py::object(py::int_(text)));
    }
  }
  return items;
}

py::dict FieldsOf(const Settings& settings, const StoredRecord& record, AnswerView answer) {
  static const py::handle board_key = PyUnicode_InternFromString("board");
  static const Schema no_schema;
  auto fields = py::reinterpret_steal<py::dict>(PyDict_Copy(settings.shared.ptr()));
  const std::optional<Board> board =
      settings.output.size ? BoardOf(settings.output, record, answer) : std::nullopt;
  fields[board_key] = board ? TextOf(FormatBoard(*board)) : TextOf(record.board());
  const std::string detail = Worded(answer.detail, answer.remedies);
  answer.detail = detail;
  std::string scratch;
  for (const auto& [field, name] : settings.fields) {
    const Value value = ValueOf(field, settings.output, no_schema, record, answer, scratch);
    if (value.kind != Value::kAbsent) fields[name] = ToPython(value, answer);
  }
  return fields;
}

struct NoGuard {};

}  // namespace

py::list Answers(Backend& backend, const Settings& settings, py::handle type, py::handle boards,
                 py::handle goals, py::handle moves, py::handle progress) {
  Rows rows(settings, boards, goals, moves, progress);
  py::list answers(rows.size());
  auto* const of_type = reinterpret_cast<PyTypeObject*>(type.ptr());
  const py::tuple no_arguments;
  rows.Ask<py::gil_scoped_acquire>(
      backend,
      [&](size_t row, const StoredRecord& record, const AnswerView& answer) -> const char* {
        // As pickle makes one: a dataclass's own `__init__` takes longer than a lookup.
        PyObject* const made = PyBaseObject_Type.tp_new(of_type, no_arguments.ptr(), nullptr);
        if (made == nullptr) return "memory ran out";
        PyList_SET_ITEM(answers.ptr(), static_cast<Py_ssize_t>(row), made);
        PyObject_GenericSetDict(made, FieldsOf(settings, record, answer).ptr(), nullptr);
        return nullptr;
      });
  return answers;
}

void Distances(Backend& backend, const Settings& settings, const py::buffer& out,
               const std::string& actions, py::handle boards, py::handle goals,
               py::handle progress) {
  const py::str no_moves;
  Rows rows(settings, boards, goals, no_moves, progress);
  const py::buffer_info array = out.request(/*writable=*/true);
  auto* const numbers = static_cast<double*>(array.ptr);
  if (actions.empty()) {
    return rows.Ask<NoGuard>(
        backend, [=](size_t row, const StoredRecord&, const AnswerView& answer) -> const char* {
          // By place, since solvability differs at random from board to board.
          const std::array<double, 3> choices = {static_cast<double>(answer.distance), kNever,
                                                 kUnproved};
          numbers[row] = choices[std::min<size_t>(answer.outcome - v1::OUTCOME_SOLVED, 2)];
          return nullptr;
        });
  }
  rows.Ask<NoGuard>(
      backend, [&](size_t row, const StoredRecord&, const AnswerView& answer) -> const char* {
        double* const first = numbers + row * actions.size();
        std::fill_n(first, actions.size(), kNever);
        if (answer.source->goal().find('*') != std::string::npos)
          return "knights have no four actions";
        for (const OptionView& option : answer.options)
          first[actions.find(option.move)] = option.proved ? option.distance : kUnproved;
        return nullptr;
      });
}

}  // namespace tilebase::python
