#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>

namespace tilebase {

// The greatest of many sums of one parity, each of which every move raises or lowers by one. `Sums`
// has a bit for each. It keeps how far each lags the greatest, in steps of two, as a word for each
// binary digit; so a few instructions move them all. A sum that lags too far is no longer followed.
template <std::unsigned_integral Sums>
class LeadingSums {
 public:
  LeadingSums() = default;
  explicit LeadingSums(std::span<const int> sums) : greatest_(std::ranges::max(sums)) {
    for (size_t i = 0; i < sums.size(); ++i) {
      const int lag = (greatest_ - sums[i]) / 2;
      followed_ |= Sums{lag >> kDigits == 0} << i;
      leading_ |= Sums{lag == 0} << i;
      for (int digit = 0; digit < kDigits; ++digit)
        lags_[digit] |= static_cast<Sums>(lag >> digit & 1) << i;
    }
  }

  int greatest() const { return greatest_; }
  Sums leading() const { return leading_; }
  Sums followed() const { return followed_; }

  // Of a move that raises the sums in `raised`, and lowers the rest.
  int GreatestAfterMove(Sums raised) const {
    return greatest_ - 1 + 2 * static_cast<int>((raised & leading_) != 0);
  }
  void Move(Sums raised) {
    // If the greatest rises, the lowered sums lag more; if it falls, the raised ones lag less.
    const Sums rises = -static_cast<Sums>((raised & leading_) != 0);
    greatest_ = GreatestAfterMove(raised);
    Sums carry = raised ^ rises;
    Sums lagging = 0;
    for (Sums& digit : lags_) {
      digit ^= carry;
      carry &= digit ^ rises;
      lagging |= digit;
    }
    followed_ &= ~carry;
    leading_ = followed_ & ~lagging;
  }

  // Follows only those that lead, or else those that lag by at most one step or two, if they are
  // `enough`.
  void FollowOnlyBest(int enough) {
    const Sums within_one = followed_ & ~(lags_[1] | lags_[2]);
    const Sums within_two = followed_ & ~((lags_[0] & lags_[1]) | lags_[2]);
    for (const Sums best : {within_two, within_one, leading_})
      followed_ = std::popcount(best) >= enough ? best : followed_;
  }

 private:
  static constexpr int kDigits = 3;

  uint8_t greatest_ = 0;
  Sums leading_ = 0;
  Sums followed_ = 0;
  std::array<Sums, kDigits> lags_{};
};

}  // namespace tilebase
