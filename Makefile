# Short names for the CMake build. Each target installs the Debian packages that it needs and the machine lacks.

BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CACHE := $(or $(DXILC_REF),$(HOME)/.cache/dxilc-ref)

BUILD_PACKAGES := gcc libc6-dev cmake libcjson-dev spirv-headers
TEST_PACKAGES := $(BUILD_PACKAGES) g++ libcmocka-dev python3-pytest glslang-tools spirv-tools

CONFIGURE = cmake -S . -B $(BUILD) -DCMAKE_BUILD_TYPE=Release --log-level=WARNING $(CMAKE_FLAGS)
COMPILE = cmake --build $(BUILD) --parallel $(JOBS)
MAKEFLAGS += --no-print-directory

.PHONY: dxilc all demo test conformance bench package install windows clean test-packages test-programs

dxilc:
	@scripts/install-packages $(BUILD_PACKAGES)
	$(CONFIGURE) -DDXILC_TESTS=OFF
	$(COMPILE) --target dxilc

all: dxilc
	$(COMPILE)

demo: dxilc
	$(BUILD)/dxilc compile examples/mesh.wgsl --out-dir $(BUILD)/demo
	$(BUILD)/dxilc disasm $(BUILD)/demo/mesh.fragment_main.dxil
	$(BUILD)/dxilc link $(BUILD)/demo/*.dxil
	@wc -c $(BUILD)/demo/*.dxil

test-packages:
	@scripts/install-packages $(TEST_PACKAGES)

test-programs: test-packages
	$(CONFIGURE) -DDXILC_TESTS=ON
	$(COMPILE)

test: test-programs
	$(AROUND_TESTS) ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error --timeout 900

conformance: test-programs
	@scripts/install-packages python3-pytest-xdist
	tests/reference/setup
	DXILC_BUILD=$(BUILD) pytest-3 --numprocesses $(JOBS) --durations 5 tests/conformance
	scripts/judge-corpus $(BUILD)/dxilc

bench: test-programs
	tests/reference/setup
	$(COMPILE) --target measure
	DXILC_BUILD=$(BUILD) bench/run

package: all
	@scripts/install-packages dpkg-dev file
	cd $(BUILD) && cpack

install: all
	cmake --install $(BUILD) --strip

# Builds for Windows in $(BUILD)-windows, and runs the tests under Wine.
windows: test-packages
	@scripts/install-packages wine wine64 g++-mingw-w64-x86-64-win32
	scripts/windows-dependencies $(CACHE)/mingw
	$(MAKE) test BUILD=$(BUILD)-windows AROUND_TESTS=scripts/with-wine \
	    CMAKE_FLAGS="--toolchain cmake/mingw.cmake -DCMAKE_FIND_ROOT_PATH=$(CACHE)/mingw $(CMAKE_FLAGS)"

clean:
	rm -rf $(BUILD) $(BUILD)-windows
