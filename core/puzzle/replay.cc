#include "core/puzzle/replay.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/puzzle/board_text.h"
#include "core/puzzle/loose_goal.h"

namespace tilebase {
namespace {

constexpr int Opposite(int direction) { return kTileDirections - 1 - direction; }

// Makes moves, up to the first that is against the rules.
class Player {
 public:
  Player(Replay& replay, Notation notation, Path* path)
      : replay_(replay),
        board_(replay.end),
        graph_(HoleGraph::Of(board_.puzzle)),
        names_tile_(NamesTile(notation)),
        path_(path) {}

  // Most answers are bare letters, so this keeps its state in registers.
  bool PlayLetters(std::string_view letters) {
    if (board_.puzzle.slides_rows()) {
      return std::ranges::all_of(
          letters, [&](char letter) { return Slide(DirectionOfLetter(letter), names_tile_); });
    }
    const int flip = names_tile_ ? Opposite(0) : 0;
    const HoleGraph& graph = graph_;
    const std::array<int, kTileDirections> steps = {board_.puzzle.columns, -1, 1,
                                                    -board_.puzzle.columns};
    uint8_t* const cells = board_.cells.data();
    int hole = board_.hole;
    size_t played = 0;
    for (; played < letters.size(); ++played) {
      const int direction = DirectionOfLetter(letters[played]) ^ flip;
      if (graph.Neighbour(hole, direction) == HoleGraph::kOffBoard) break;
      const int cell = hole + steps[direction];  // The next move need not wait for that read.
      cells[std::exchange(hole, cell)] = cells[cell];
    }
    if (played > 0) cells[hole] = kHole;
    board_.hole = hole;
    replay_.length += static_cast<int>(played);
    for (size_t i = 0; path_ != nullptr && i < played; ++i)
      *path_ += kTileMoves[DirectionOfLetter(letters[i]) ^ flip];
    return played == letters.size() || Slide(DirectionOfLetter(letters[played]), names_tile_);
  }

  bool Play(const WrittenMove& move) {
    if (board_.puzzle.jumps()) return Jump(move.piece, move.way);
    if (move.piece != WrittenMove::kNone) return SlideTile(move.piece, move.way);
    const bool names_tile = names_tile_ && !move.names_blank;
    if (board_.puzzle.slides_rows()) return Slide(move.way, names_tile, move.times);
    for (int i = 0; i < move.times; ++i) {
      if (!Slide(move.way, names_tile)) return false;
    }
    return true;
  }

  bool Reach(const Board& next) {
    const auto leads_there = [&](Move move) {
      Board after = board_;
      graph_.Play(after, move);
      return after == next;
    };
    const Path moves = MovesThat(leads_there);
    return moves.empty() ? Fail(FormatBoard(next), " is not one move from ", FormatBoard(board_))
                         : Make(moves[0]);
  }

 private:
  template <class... Parts>
  [[gnu::cold]] bool Fail(const Parts&... parts) {
    replay_.fault = absl::StrCat(parts...);
    replay_.breaks_rules = true;
    return false;
  }

  template <class Test>
  Path MovesThat(Test test) const {
    Path moves;
    graph_.ForEachMoveOn(board_, [&](Move move) {
      if (test(move)) moves += move;
    });
    return moves;
  }

  // A row slide that goes on the way that the last one went is a part of it.
  bool Make(Move move) {
    graph_.Play(board_, move);
    if (board_.puzzle.slides_rows() &&
        std::exchange(last_direction_, DirectionOfRowSlide(move)) == DirectionOfRowSlide(move)) {
      if (path_ != nullptr)
        path_->back() = static_cast<Move>(path_->back() + TilesOfRowSlide(move));
      return true;
    }
    if (path_ != nullptr) *path_ += move;
    ++replay_.length;
    return true;
  }

  bool Slide(int direction, bool names_tile, int tiles = 1) {
    const int way = names_tile ? Opposite(direction) : direction;
    int room = 0;
    for (int cell = board_.hole;
         room < tiles && (cell = graph_.Neighbour(cell, way)) != HoleGraph::kOffBoard;)
      ++room;
    if (room == tiles)
      return Make(tiles > 1 ? RowSlide(way, tiles) : graph_.MoveOf(board_.hole, way));
    const absl::string_view word = ToAbsl(WordOf(direction));
    if (room == 0) return Fail(names_tile ? "no tile can move " : "the blank cannot move ", word);
    return names_tile ? Fail("there are not ", tiles, " tiles to move ", word)
                      : Fail("the blank cannot move ", tiles, " cells ", word);
  }

  bool SlideTile(int tile, int direction) {
    const bool rows = board_.puzzle.slides_rows();
    const Path moves = MovesThat([&](Move move) {
      return board_.cells[graph_.CellMoved(board_, move)] == tile &&
             (direction == WrittenMove::kNone ||
              direction == Opposite(rows ? DirectionOfRowSlide(move) : DirectionOfSlide(move)));
    });
    if (moves.size() == 1) return Make(moves[0]);
    if (moves.size() > 1) {
      replay_.fault = absl::StrCat("more than one tile ", tile, " can move; write u, d, l or r");
      return false;
    }
    if (direction != WrittenMove::kNone)
      return Fail("tile ", tile, " cannot move ", ToAbsl(WordOf(direction)));
    return Fail("tile ", tile,
                rows ? " is not in line with the blank" : " is not next to the blank");
  }

  bool Jump(int from, int to) {
    const auto name = [&](int cell) { return SquareName(board_.puzzle, cell); };
    if (board_.cells[to] == kMissing) return Fail("the board has no square ", name(to));
    if (board_.cells[to] != kHole) {
      return Fail(name(to), " is taken",
                  board_.puzzle.has_any_holes() ? "" : ": the hole is on " + name(board_.hole));
    }
    for (int direction = 0; direction < kKnightDirections; ++direction) {
      if (graph_.Neighbour(to, direction) != from) continue;
      return board_.cells[from] == kHole || board_.cells[from] == kMissing
                 ? Fail("there is no knight on ", name(from))
                 : Make(graph_.MoveOf(to, direction));
    }
    return Fail(name(from), " to ", name(to), " is not a knight's jump");
  }

  Replay& replay_;
  Board& board_;
  const HoleGraph& graph_;
  const bool names_tile_;
  Path* const path_;
  int last_direction_ = WrittenMove::kNone;
};

}  // namespace

Replay ReplayMoves(const Board& start, const WrittenMoves& written, Notation notation, Path* path) {
  Replay replay{start};
  Player player(replay, notation, path);
  std::span<const Board> boards = written.boards;
  if (!boards.empty() && boards[0] == start) boards = boards.subspan(1);
  if (player.PlayLetters(written.letters) &&
      std::ranges::all_of(written.moves,
                          [&](const WrittenMove& move) { return player.Play(move); }) &&
      std::ranges::all_of(boards, [&](const Board& next) { return player.Reach(next); }) &&
      !written.fault.empty()) {
    replay.fault = written.fault;
  }
  return replay;
}

std::optional<Path> SolutionIn(const Board& start, const Board& goal, std::string_view text,
                               Notation notation) {
  Path path;
  const Replay replay = ReplayMoves(start, text, notation, &path);
  return replay.fault.empty() && MeetsGoal(replay.end, goal) ? std::optional(path) : std::nullopt;
}

std::vector<Board> BoardsAlong(Board start, std::string_view path) {
  std::vector<Board> boards;
  boards.reserve(path.size());
  for (const Move move : path) {
    HoleGraph::Of(start.puzzle).Play(start, move);
    boards.push_back(start);
  }
  return boards;
}

}  // namespace tilebase
