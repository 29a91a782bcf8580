#pragma once

#include <pybind11/pybind11.h>

#include "client/python/backend.h"
#include "client/python/settings.h"

// The calls that ask about boards. Each of `boards`, `goals` and `moves` is as a Column takes it. A
// faulty board raises ValueError.

namespace tilebase::python {

// Gives a list with an instance of `type` for each board, whose attributes are its fields.
pybind11::list Answers(Backend& backend, const Settings& settings, pybind11::handle type,
                       pybind11::handle boards, pybind11::handle goals, pybind11::handle moves,
                       pybind11::handle progress);

// Fills `out`, contiguous doubles: with each board's distance if `actions` is empty, or else with
// the distance that each of those moves leaves.
void Distances(Backend& backend, const Settings& settings, const pybind11::buffer& out,
               const std::string& actions, pybind11::handle boards, pybind11::handle goals,
               pybind11::handle progress);

}  // namespace tilebase::python
