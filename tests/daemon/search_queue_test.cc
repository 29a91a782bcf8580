#include "daemon/service/search_queue.h"

#include <gtest/gtest.h>

namespace tilebase {
namespace {

TEST(SearchQueue, AFullQueueRefusesBatchesButNotASingleBoard) {
  SearchQueue queue(10);
  auto first = queue.Admit(50);
  EXPECT_TRUE(first.ok());
  EXPECT_TRUE(absl::IsResourceExhausted(queue.Admit(2).status()));
  EXPECT_TRUE(queue.Admit(1).ok());
  first->reset();
  EXPECT_TRUE(queue.Admit(2).ok());
  EXPECT_EQ(queue.boards(), 0);
}

}  // namespace
}  // namespace tilebase
