/* Every public header is C++11, and the shared library has what they declare. */
#include <dxilc/builder.h>
#include <dxilc/dxbc.h>
#include <dxilc/dxilc.h>
#include <dxilc/pipeline.h>
#include <dxilc/reflect.h>

#include <csetjmp>
#include <cstdarg>
#include <memory>
#include <string>

extern "C" {
#include <cmocka.h>
}

using Result = std::unique_ptr<dxilc_result, decltype(&dxilc_result_free)>;

static void compiles_and_links(void **) {
    const std::string source = "@compute @workgroup_size(8) fn main() {}";
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.flags = DXILC_REFLECT | DXILC_STRICT_MATH;
    dxilc_result *result;
    assert_int_equal(dxilc_compile(source.data(), source.size(), &options, &result), DXILC_OK);
    const Result compiled(result, dxilc_result_free);
    assert_int_equal(compiled->reflection->stage, DXILC_STAGE_COMPUTE);

    const dxilc_container container = {"main", compiled->data, compiled->size};
    assert_int_equal(dxilc_link(&container, 1, nullptr, &result), DXILC_OK);
    dxilc_result_free(result);
    assert_string_equal(dxilc_version(), DXILC_VERSION);
}

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(compiles_and_links)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
