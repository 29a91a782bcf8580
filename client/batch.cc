#include "client/batch.h"

#include "core/base/text.h"

namespace tilebase {
namespace {

// Writes a line for each item from `first` up to `end`, or none if all are empty. An item that has
// line feeds of its own leaves its line empty; returns whether there is one.
bool WriteLines(const TextColumn& column, size_t first, size_t end, std::string& lines) {
  lines = column.From(first);
  if (lines.empty()) return false;
  const bool has_multiline = CountLines(lines) != column.size() - first;
  if (has_multiline) {
    lines.clear();
    for (size_t i = first; i < column.size(); ++i) {
      if (column[i].find('\n') == std::string_view::npos) lines += column[i];
      lines += '\n';
    }
  }
  lines.append(end - column.size(), '\n');
  return has_multiline;
}

}  // namespace

void Batch::ReserveLike(const Batch& other) {
  boards_.ReserveLike(other.boards_);
  goals_.ReserveLike(other.goals_);
  moves_.ReserveLike(other.moves_);
}

void Batch::Fill(size_t first, bool with_moves, v1::StreamRequest& request) const {
  auto& multiline = *(request.has_hint()    ? request.mutable_hint()->mutable_multiline()
                      : request.has_check() ? request.mutable_check()->mutable_multiline()
                                            : request.mutable_solve()->mutable_multiline());
  multiline.Clear();
  bool has_multiline = WriteLines(boards_, first, size(), *request.mutable_boards());
  has_multiline |= WriteLines(goals_, first, size(), *request.mutable_goals());
  if (with_moves) has_multiline |= WriteLines(moves_, first, size(), *request.mutable_moves());
  const auto has_lines = [](std::string_view text) {
    return text.find('\n') != std::string_view::npos;
  };
  for (size_t i = first; has_multiline && i < size(); ++i) {
    if (!has_lines(board(i)) && !has_lines(goal(i)) && !has_lines(moves(i))) continue;
    v1::MultilineTexts& texts = *multiline.Add();
    texts.set_place(static_cast<int>(i - first));
    texts.set_board(ValidUtf8(std::string(board(i))));
    texts.set_goal(ValidUtf8(std::string(goal(i))));
    if (with_moves) texts.set_moves(ValidUtf8(std::string(moves(i))));
  }
}

}  // namespace tilebase
