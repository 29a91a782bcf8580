// tilebase._engine. _engine.pyi describes it, and the package around it is what users call.

#include <grpc/grpc.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <chrono>
#include <mutex>
#include <thread>

#include "client/python/answers.h"
#include "core/program/grpc_log.h"
#include "core/puzzle/picture.h"

namespace tilebase::python {
namespace {

namespace py = pybind11;

template <class T>
T ValueOrRaise(absl::StatusOr<T> result) {
  Watch::Raise(result.status());
  return *std::move(result);
}

std::unique_ptr<Backend> Connect(const std::string& servers,
                                 const std::optional<std::array<std::string, 4>>& tls) {
  // What matters reaches the caller as an exception.
  static std::once_flag once;
  std::call_once(once, TakeGrpcLog, [](bool /*is_error*/, std::string_view /*message*/) {});
  std::optional<TlsOptions> options;
  if (tls) options = {(*tls)[0], (*tls)[1], (*tls)[2], (*tls)[3]};
  return ValueOrRaise(RemoteBackend(servers, options));
}

// A closed channel may hold on to gRPC for a moment.
bool WaitForGrpcToEnd() {
  const py::gil_scoped_release released;
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  while (grpc_is_initialized() != 0 && std::chrono::steady_clock::now() < end)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return grpc_is_initialized() == 0;
}

py::tuple Generate(Backend& backend, const py::dict& fields, py::handle progress) {
  v1::GenerateRequest request;
  SetFields(fields, request);
  v1::GenerateResponse all;
  Watch watch(progress, request.count());
  absl::Status status;
  {
    const py::gil_scoped_release released;
    status = backend.Generate(request, all, watch);
  }
  watch.Finish(status);
  return py::make_tuple(all.boards(), all.goal(), all.seed());
}

std::string Draw(const std::string& board, const std::string& moves, const std::string& goal,
                 const std::string& size, const std::string& notation, const std::string& metric) {
  return ValueOrRaise(DrawPicture(
      {{board, goal, SizeNamed(size), MetricNamed(metric)}, moves, NotationNamed(notation)}));
}

}  // namespace

PYBIND11_MODULE(_engine, module) {
  module.attr("VERSION") = TILEBASE_VERSION;
  py::class_<Settings>(module, "Settings").def(py::init<const std::string&, const py::dict&>());
  py::class_<Backend>(module, "Backend")
      .def("answers", &Answers)
      .def("distances", &Distances)
      .def("generate", &Generate)
      .def("after_fork", &Backend::AfterFork);
  module.def("local", &LocalBackend);
  module.def("remote", &Connect);
  module.def("wait_for_grpc_to_end", &WaitForGrpcToEnd);
  module.def("draw", &Draw);
}

}  // namespace tilebase::python
