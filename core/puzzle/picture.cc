#include "core/puzzle/picture.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/base/status_macros.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/loose_text.h"
#include "core/puzzle/replay.h"

namespace tilebase {
namespace {

constexpr int kMostCellsDrawn = 16'000;

constexpr int kCell = 40;
constexpr int kRim = 4;
constexpr int kMargin = 14;
constexpr int kCaption = 24;
constexpr int kWidestStrip = 1250;

// The colours of daemon/page/style.css.
constexpr const char* kPage = "#f5f1e8";
constexpr const char* kInk = "#22302e";
constexpr const char* kTray = "#2c3d3b";
constexpr const char* kTile = "#fbf3df";
constexpr const char* kHome = "#0b7d70";
constexpr const char* kMark = "#f0a93b";
constexpr const char* kLightSquare = "#ecdfc2";
constexpr const char* kDarkSquare = "#9fb8a6";

constexpr const char* kKnight =
    R"(<defs><g id="knight"><path stroke="#22302e" stroke-width="1.4" stroke-linejoin="round" d=")"
    "M10 35h22v-3.5h-1.5c1.5-11-1-21-10-23.5l-1.5-4-3 4.5c-3 2-4 5-8 10.5-1.5 2.5 1.5 5.5 4 4l3-2.2"
    R"(c1.5 0 3-.5 4-1.5 0 5-6 6.5-6.5 12.2h-2.5z"/>)"
    R"(<circle cx="16.5" cy="13.5" r="1.2" fill="#8a9694"/></g></defs>)";

void AppendText(int x, int y, int size, const char* colour, const std::string& text,
                std::string& svg) {
  absl::StrAppendFormat(&svg, R"(<text x="%d" y="%d" font-size="%d" fill="%s">%s</text>)", x, y,
                        size, colour, text);
}

void AppendBox(int x, int y, int width, int height, int radius, const char* colour,
               std::string& svg) {
  absl::StrAppendFormat(&svg, R"(<rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s"/>)",
                        x, y, width, height, radius, colour);
}

// `moved` is the cell of the piece that has just moved, if one has.
void AppendBoardAt(int left, int top, const Board& board, const Board& goal, int moved,
                   std::string& svg) {
  const Puzzle puzzle = board.puzzle;
  AppendBox(left, top, puzzle.columns * kCell + 2 * kRim, puzzle.rows * kCell + 2 * kRim, 8, kTray,
            svg);
  for (int cell = 0; cell < puzzle.cells(); ++cell) {
    const int x = left + kRim + cell % puzzle.columns * kCell;
    const int y = top + kRim + cell / puzzle.columns * kCell;
    const int piece = board.cells[cell];
    if (puzzle.coloured()) {
      if (piece == kMissing) continue;
      const char* const square = puzzle.StepsBetween(cell, 0) % 2 == 0 ? kDarkSquare : kLightSquare;
      AppendBox(x, y, kCell, kCell, 0, cell == moved ? kMark : square, svg);
      if (piece == kHole) continue;
      absl::StrAppendFormat(&svg, R"(<use href="#knight" x="%d" y="%d" fill="%s"/>)", x, y,
                            piece == kBlack ? "#1b2423" : "#fffdf6");
    } else if (piece != kHole) {
      const bool home = cell != moved && piece == goal.cells[cell];
      AppendBox(x + 2, y + 2, kCell - 4, kCell - 4, 5,
                cell == moved ? kMark
                : home        ? kHome
                              : kTile,
                svg);
      AppendText(x + kCell / 2, y + 26, 17, home ? "#fff" : kTray, TileName(piece), svg);
    }
  }
  svg += '\n';
}

}  // namespace

absl::StatusOr<std::string> DrawPicture(const PictureTexts& texts) {
  Board board;
  absl::StatusOr<Board> read = ParseProblem(texts.problem, board);
  // Knights and words need no goal to be drawn. With none, no tile is at home.
  if (!read.ok() && texts.problem.goal.empty() &&
      ParseLooseBoard(texts.problem.board, texts.problem.size, board).ok() &&
      (board.puzzle.coloured() ||
       std::ranges::count_if(board.used(), [](int tile) { return tile >= kLetterA; }) > 2)) {
    read = Board{board.puzzle = board.puzzle.In(texts.problem.metric)};
  }
  ASSIGN_OR_RETURN(const Board goal, read);
  const Puzzle puzzle = board.puzzle;
  Path path;
  const Replay replay = ReplayMoves(board, texts.moves, texts.notation, &path);
  if (!replay.fault.empty())
    return absl::InvalidArgumentError(absl::StrCat("move ", replay.length + 1, ": ", replay.fault));
  if (const int most = kMostCellsDrawn / puzzle.cells() - 1; replay.length > most) {
    return absl::InvalidArgumentError(absl::StrCat("a picture of this size has at most ", most,
                                                   " moves, and these are ", replay.length));
  }

  // A lone board has no margin, and so fits any background.
  const int boards = replay.length + 1;
  const int gap = boards == 1 ? 0 : kMargin;
  const int width = puzzle.columns * kCell + 2 * kRim;
  const int height = puzzle.rows * kCell + 2 * kRim + (boards == 1 ? 0 : kCaption);
  const int across = std::min(boards, kWidestStrip / (width + gap));
  const int whole_width = across * (width + gap) + gap;
  const int whole_height = (boards + across - 1) / across * (height + gap) + gap;
  std::string svg = absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" )"
      R"(role="img" font-family="system-ui, sans-serif" font-weight="700" text-anchor="middle">)"
      "\n<title>%3$s</title>%4$s\n",
      whole_width, whole_height, FormatBoard(board), puzzle.coloured() ? kKnight : "");
  if (boards > 1) AppendBox(0, 0, whole_width, whole_height, 12, kPage, svg);
  for (int i = 0; i < boards; ++i) {
    const int left = gap + i % across * (width + gap);
    const int top = gap + i / across * (height + gap);
    std::string caption = "Start";
    const Board before = board;
    if (i > 0) {
      caption = absl::StrCat(i, ". ", FormatMoves(board, {&path[i - 1], 1}, texts.notation));
      HoleGraph::Of(puzzle).Play(board, path[i - 1]);
    }
    int moved = -1;
    for (int cell = 0; cell < puzzle.cells(); ++cell) {
      if (before.cells[cell] == kHole && board.cells[cell] != kHole) moved = cell;
    }
    AppendBoardAt(left, top, board, goal, moved, svg);
    if (boards > 1) AppendText(left + width / 2, top + height - 5, 15, kInk, caption, svg);
  }
  return svg + "</svg>\n";
}

}  // namespace tilebase
