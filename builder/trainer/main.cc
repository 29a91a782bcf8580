// Trains the beam search's network, and prints core/bounded/weights.inc.

#include <iostream>
#include <memory>

#include "builder/trainer/trainer.h"
#include "core/base/parallel.h"

int main() {
  using tilebase::Trainer;
  // Narrow beams learn quickest, and wide ones then teach what pays in the long run.
  constexpr std::array<Trainer::Stage, 3> kStages = {
      {{10'000, 32, 0.004}, {12'000, 128, 0.003}, {5'000, 384, 0.0012}}};
  const auto trainer = std::make_unique<Trainer>(/*seed=*/1);
  for (const Trainer::Stage& stage : kStages) {
    const Trainer::Totals totals = trainer->Run(stage, tilebase::UsableCores());
    std::cerr << "width " << stage.width << ": solved " << totals.solved << " boards in "
              << totals.moves / totals.distance << " times their Manhattan distance\n";
  }
  std::cout << "// Made by builder/train; do not edit. network.h has the layout.";
  for (int written = 0; const int weight : trainer->Integers())
    std::cout << (written++ % tilebase::Network::kUnits == 0 ? "\n" : "") << weight << ',';
  return (std::cout << '\n' << std::flush) ? 0 : 1;
}
