#include "core/bounded/evaluation.h"

#include <cstring>

namespace tilebase {

Evaluation::Evaluation(const Weights<int16_t>& weights) {
  for (Symbol symbol = 0; symbol < kSymbols; ++symbol) {
    std::memcpy(&taps_[symbol], &weights[Network::FirstWeightOf(symbol)], sizeof(Taps));
    if (symbol < kFirstHole) own_[symbol] = weights[Network::OwnWeightOf(symbol)];
  }
  // This outweighs the other eight taps, so a window that is centred off the board is silent.
  for (Lanes& part : taps_[kBorder][Network::TapAt(0, 0)])
    part = Lanes{} - static_cast<uint16_t>(8 * Network::kLargestWeight);
}

const Evaluation& Evaluation::Trained() {
  static constexpr Weights<int16_t> kWeights = {
#include "core/bounded/weights.inc"
  };
  static const Evaluation trained(kWeights);
  return trained;
}

}  // namespace tilebase
