// Chooses the partitions of a pattern table, for core/tables/catalogue.cc:
//   tune_patterns ROWS COLUMNS POOL STORED SIZES...
// Each of SIZES spells the patterns of a partition, as in 7764. Of the largest patterns, it
// computes the POOL that compact partitions use most, and stores at most STORED. It samples the
// nodes of searches on seeded random boards, and takes the partitions that leave the least work
// among them.
// `5x5` has the first 13 from `5 5 44 20 6666`, and `5x5-large` the first 14 from
// `5 5 14 10 7773 7764 7755 7665 6666`.

#include <algorithm>
#include <bit>
#include <bitset>
#include <cmath>
#include <iostream>
#include <map>
#include <random>
#include <set>

#include "absl/strings/str_join.h"
#include "core/search/descent.h"
#include "core/search/pattern_heuristic.h"
#include "core/tables/compute.h"
#include "tests/support/boards.h"

namespace tilebase {
namespace {

using Shape = uint32_t;  // A bit for each cell.

struct Drawing {
  std::vector<Shape> shapes;
  int cuts;  // How many pairs of neighbours it parts.
};

Shape Neighbours(Puzzle puzzle, int cell) {
  Shape beside = 0;
  HoleGraph::Of(puzzle).ForEachMove(cell, [&](Move, int next) { beside |= 1U << next; });
  return beside;
}

template <class Visit>
void ForEachCell(Shape shape, Visit visit) {
  for (; shape != 0; shape &= shape - 1) visit(std::countr_zero(shape));
}

Shape Turned(Shape shape, const Symmetry& turn) {
  Shape turned = 0;
  ForEachCell(shape, [&](int cell) { turned |= 1U << turn[cell]; });
  return turned;
}

// The same for all shapes that one stored pattern serves.
Shape ClassOf(Puzzle puzzle, Shape shape) {
  Shape least = shape;
  for (const Symmetry& turn : Symmetries(puzzle, puzzle))
    least = std::min(least, Turned(shape, turn));
  return least;
}

// Finds the partitions into connected shapes that part the fewest neighbours.
class Draughtsman {
 public:
  explicit Draughtsman(Puzzle puzzle) : puzzle_(puzzle), starting_at_(puzzle.cells()) {
    constexpr int kMostTiles = 8;
    std::set<Shape> shapes;
    ForEachCell(tiles(), [&](int cell) { shapes.insert(1U << cell); });
    for (int size = 1; size <= kMostTiles; ++size) {
      for (const Shape shape : std::exchange(shapes, {})) {
        starting_at_[std::countr_zero(shape)].push_back(shape);
        ForEachCell(shape, [&](int cell) {
          ForEachCell(Neighbours(puzzle, cell) & tiles() & ~shape,
                      [&](int next) { shapes.insert(shape | 1U << next); });
        });
      }
    }
  }

  std::vector<Drawing> MostCompact(const std::string& sizes) {
    constexpr size_t kEnough = 3000;
    for (most_cuts_ = 0; most_cuts_ < 2 * puzzle_.cells() && found_.size() < kEnough;
         ++most_cuts_) {
      found_.clear();
      Draw({}, tiles(), sizes);
    }
    return std::exchange(found_, {});
  }

 private:
  Shape tiles() const { return LowBits(puzzle_.cells() - 1); }

  void Draw(const Drawing& drawing, Shape open, const std::string& sizes) {
    if (open == 0) return found_.push_back(drawing);
    for (const Shape shape : starting_at_[std::countr_zero(open)]) {
      const size_t size = sizes.find(static_cast<char>('0' + std::popcount(shape)));
      if ((shape & ~open) != 0 || size == std::string::npos) continue;
      int cuts = drawing.cuts;
      ForEachCell(shape, [&](int cell) {
        cuts += std::popcount(Neighbours(puzzle_, cell) & open & ~shape);
      });
      if (cuts > most_cuts_) continue;
      Drawing further = {drawing.shapes, cuts};
      further.shapes.push_back(shape);
      Draw(further, open & ~shape, std::string(sizes).erase(size, 1));
    }
  }

  Puzzle puzzle_;
  std::vector<std::vector<Shape>> starting_at_;
  int most_cuts_ = 0;
  std::vector<Drawing> found_;
};

// The drawings, most compact first, whose shapes are worth computing. One tile less makes a pattern
// twenty times as cheap, so the pool of each smaller size is larger.
std::vector<Drawing> Candidates(Puzzle puzzle, const std::vector<std::string>& kinds, int largest,
                                int pool) {
  Draughtsman draughtsman(puzzle);
  std::vector<Drawing> drawings;
  for (const std::string& sizes : kinds)
    std::ranges::copy(draughtsman.MostCompact(sizes), std::back_inserter(drawings));
  std::ranges::stable_sort(drawings, {}, &Drawing::cuts);
  for (int size = largest; size > 0; --size, pool *= 2) {
    std::map<Shape, double> uses;
    for (const Drawing& drawing : drawings) {
      for (const Shape shape : drawing.shapes) {
        if (std::popcount(shape) == size)
          uses[ClassOf(puzzle, shape)] += std::pow(4, -drawing.cuts);
      }
    }
    while (std::ssize(uses) > pool)
      uses.erase(std::ranges::min_element(uses, {}, [](const auto& use) { return use.second; }));
    std::erase_if(drawings, [&](const Drawing& drawing) {
      return std::ranges::any_of(drawing.shapes, [&](Shape shape) {
        return std::popcount(shape) == size && !uses.contains(ClassOf(puzzle, shape));
      });
    });
  }
  return drawings;
}

std::string Spell(Puzzle puzzle, const Drawing& drawing) {
  std::string word(puzzle.cells(), '.');
  for (size_t i = 0; i < drawing.shapes.size(); ++i)
    ForEachCell(drawing.shapes[i], [&](int cell) { word[cell] = static_cast<char>('a' + i); });
  return word;
}

constexpr size_t kSamples = 2048;
using Samples = std::bitset<kSamples>;

// For each partition, which of the nodes that those `chosen` leave it would leave too.
std::vector<Samples> NodesLeft(const Table& table, const PatternLayout& layout,
                               const std::vector<size_t>& chosen) {
  const Board& goal = table.spec.goal;
  const int depth = goal.puzzle.cells() - 1;
  PatternLayout part = layout;
  part.partitions.clear();
  for (const size_t i : chosen) part.partitions.push_back(layout.partitions[i]);
  const ManyPatterns heuristic(goal.puzzle, {goal, goal, part}, table.words.data());
  const PatternViews patterns(goal, goal, layout);
  std::vector<Samples> left(layout.partitions.size(), Samples().set());
  constexpr size_t kSamplesTogether = 64;  // Threads share no word of a bitset.
  ParallelFor(kSamples / kSamplesTogether, UsableCores(), [&](size_t share) {
    std::mt19937 random(share + chosen.size() * kSamples);
    Budget budget;
    const Descent descent(heuristic, goal.puzzle, Keep::kFirst, budget);
    for (size_t sample = share * kSamplesTogether; sample < (share + 1) * kSamplesTogether;) {
      Board board = RandomSolvable(goal, random);
      Descent<ManyPatterns>::Node root = {.arrival = {MoveFilter::kStart, board.hole}};
      const int bound = heuristic.Start(board, root.state) + 6;
      uint64_t met = 0;
      const auto pick = [&](const auto& node, const Path& /*moves*/) {
        if (random() % ++met != 0) return true;
        std::copy_n(node.state.tiles.begin(), goal.puzzle.cells(), board.cells.begin());
        board.hole = node.arrival.hole;
        return true;
      };
      descent.Run(root, bound, depth, pick, [] { return false; });
      if (met == 0) continue;
      std::vector<PatternWalk> walks;
      for (const PatternView& view : patterns.views) walks.push_back(view.WalkFrom(board));
      MeasureWalks(goal.puzzle, table.words.data(), walks);
      for (size_t sum = 0; sum < patterns.sums.size(); ++sum) {
        int moves = depth;
        for (const int view : patterns.sums[sum]) moves += walks[view].distance;
        if (moves > bound) left[sum * left.size() / patterns.sums.size()].reset(sample);
      }
      ++sample;
    }
  });
  return left;
}

// What some partitions need, and which nodes they leave.
struct Choice {
  using Views = std::bitset<2048>;

  void Add(const Choice& other) {
    nodes &= other.nodes;
    views |= other.views;
    unreflected |= other.unreflected;
    largest_patterns |= other.largest_patterns;
    std::ranges::copy(other.partitions, std::back_inserter(partitions));
  }

  // A node costs its lookups, and as much again as this many views would. Past the limits, which
  // also hold for a goal whose slid hole spoils all symmetry, the cost is infinite.
  double WorkWith(const Choice& other, size_t stored) const {
    constexpr size_t kViewsOfOverhead = 30;
    if ((partitions.size() + other.partitions.size()) * 2 > ManyPatterns::kMaxSums ||
        (largest_patterns | other.largest_patterns).count() > stored ||
        (unreflected | other.unreflected).count() * 2 > ManyPatterns::kViews)
      return INFINITY;
    return static_cast<double>((nodes & other.nodes).count() *
                               (kViewsOfOverhead + (views | other.views).count()));
  }

  Samples nodes = Samples().set();
  Views views;
  Views unreflected;
  std::bitset<128> largest_patterns;
  std::vector<size_t> partitions;
};

// Adds the partition that lessens the work most, if one does.
bool Extend(Choice& choice, const std::vector<Choice>& singles, size_t stored) {
  const double work = choice.WorkWith({}, stored);
  std::pair<double, size_t> best = {work, 0};
  for (size_t i = 0; i < singles.size(); ++i) {
    if (std::ranges::count(choice.partitions, i) == 0)
      best = std::min(best, {choice.WorkWith(singles[i], stored), i});
  }
  if (best.first >= 0.99 * work) return false;  // Less is noise.
  choice.Add(singles[best.second]);
  return true;
}

std::vector<Choice> Singles(const Board& goal, const PatternLayout& layout, int largest) {
  const PatternViews patterns(goal, goal, layout);
  const size_t turns = patterns.sums.size() / layout.partitions.size();
  std::map<Shape, size_t> classes;
  std::vector<Choice> singles(layout.partitions.size());
  for (size_t sum = 0; sum < patterns.sums.size(); ++sum) {
    Choice& single = singles[sum / turns];
    single.partitions = {sum / turns};
    for (const int view : patterns.sums[sum]) {
      single.views.set(view);
      if (sum % turns == 0) single.unreflected.set(view);
      const Shape homes = patterns.views[view].stored.homes;
      if (std::popcount(homes) < largest) continue;
      single.largest_patterns.set(
          classes.emplace(ClassOf(goal.puzzle, homes), classes.size()).first->second);
    }
  }
  return singles;
}

void Tune(Puzzle puzzle, int pool, int stored, const std::vector<std::string>& kinds) {
  const Board goal = StandardGoal(puzzle);
  const int largest = std::ranges::max(absl::StrJoin(kinds, "")) - '0';
  const std::vector<Drawing> drawings = Candidates(puzzle, kinds, largest, pool);
  std::vector<std::string> words;
  words.reserve(drawings.size());
  for (const Drawing& drawing : drawings) words.push_back(Spell(puzzle, drawing));
  const std::string all = absl::StrJoin(words, " ");
  const PatternLayout layout(goal, all);
  std::cout << words.size() << " partitions of " << layout.patterns.size() << " patterns, "
            << (layout.words() >> 17) << " MiB" << std::endl;
  const Table table = ComputeTable({.goal = goal, .partitions = all});

  std::vector<Choice> singles = Singles(goal, layout, largest);
  const auto sample_under = [&](const std::vector<size_t>& chosen) {
    const std::vector<Samples> left = NodesLeft(table, layout, chosen);
    for (size_t i = 0; i < left.size(); ++i) singles[i].nodes = left[i];
  };
  sample_under({0});
  Choice choice;
  choice.Add(
      *std::ranges::min_element(singles, {}, [](const Choice& one) { return one.nodes.count(); }));
  // A few partitions leave too few of a sample to judge more by, so each round takes a new one.
  for (size_t before = 0; choice.partitions.size() > before;) {
    before = choice.partitions.size();
    sample_under(choice.partitions);
    choice.nodes.set();
    while (choice.nodes.count() > kSamples * 3 / 5 && Extend(choice, singles, stored)) continue;
    for (const size_t i : choice.partitions) std::cout << words[i] << ' ';
    std::cout << "\nhave " << choice.views.count() << " views, and leave " << choice.nodes.count()
              << " of the last " << kSamples << " nodes" << std::endl;
  }
}

}  // namespace
}  // namespace tilebase

int main(int argc, char** argv) {
  if (argc < 6) return 2;
  tilebase::Tune(tilebase::Puzzle::Tiles(std::stoi(argv[1]), std::stoi(argv[2])),
                 std::stoi(argv[3]), std::stoi(argv[4]), {argv + 5, argv + argc});
}
