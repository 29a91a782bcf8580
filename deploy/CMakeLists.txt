include(CMakePackageConfigHelpers)

install(TARGETS tilebase tilebased tilebase-build)

# The client library: another project finds `tilebase` and links `tilebase::client`.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/tilebase)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/tilebase)
install(TARGETS tilebase_client tilebase_proto EXPORT tilebase
        INCLUDES DESTINATION ${headers} ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tilebase NAMESPACE tilebase:: FILE tilebase-targets.cmake DESTINATION ${package})
write_basic_package_version_file(tilebase-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES tilebase-config.cmake static_runtime.map
              ${CMAKE_CURRENT_BINARY_DIR}/tilebase-config-version.cmake
        DESTINATION ${package})
file(GLOB client_headers ${PROJECT_SOURCE_DIR}/client/*.h)
install(FILES ${client_headers} DESTINATION ${headers}/client)
install(FILES ../core/base/text_buffer.h ../core/base/text_column.h ../core/base/utf8.h
        DESTINATION ${headers}/core/base)
install(FILES shims/ciso646 DESTINATION ${headers})
install(FILES ../proto/answer_head.h DESTINATION ${headers}/proto)
install(FILES ${PROJECT_SOURCE_DIR}/proto/tilebase/v1/solver.proto
              ${PROJECT_BINARY_DIR}/proto/tilebase/v1/solver.pb.h
              ${PROJECT_BINARY_DIR}/proto/tilebase/v1/solver.grpc.pb.h
        DESTINATION ${headers}/v1)

# The unit names the programs' folder, which is known only when they are installed.
set(unit ${CMAKE_CURRENT_BINARY_DIR}/tilebased.service)
install(CODE "
  cmake_path(APPEND CMAKE_INSTALL_PREFIX \"${CMAKE_INSTALL_BINDIR}\" OUTPUT_VARIABLE programs)
  configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/debian/tilebased.service.in\" \"${unit}\" @ONLY)")
install(FILES ${unit} DESTINATION lib/systemd/system)
install(FILES debian/sysusers.conf DESTINATION lib/sysusers.d RENAME tilebase.conf)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs ../client/examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_PACKAGE_CONTACT "The Tilebase maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Provably shortest solutions of sliding-tile and knight puzzles")
set(CPACK_PACKAGE_DESCRIPTION "A gRPC daemon, its table builder, a CLI and a C++ client library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "init-system-helpers, systemd | systemd-standalone-sysusers")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgrpc++-dev, libprotobuf-dev, pkg-config")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
foreach(script postinst prerm postrm)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/${script})
endforeach()
include(CPack)
