/* Numbers, names, messages and data URLs as text. */
#include "base/base64.h"
#include "base/maths.h"
#include "base/number.h"
#include "support/fixture.h"
#include "support/random.h"

#include <math.h>

static void numbers_parse_as_the_compiler_reads_them(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"0", 0},
        {"-12", -12},
        {"+3", 3},
        {"0.1", 0.1},
        {".5", .5},
        {"5.", 5},
        {"007", 7},
        {"1e3", 1e3},
        {"2.5E-7", 2.5E-7},
        {"1e-999", 0},
        {"0e99999999999", 0},
        {"0.30000000000000004", 0.30000000000000004},
        {"123456789012345678901234567890123456789012345", 123456789012345678901234567890123456789012345.0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value = -1;
        assert_true(number_parse(span_of(cases[i].text), &value));
        assert_near(value, cases[i].value, 0);
    }
    double zero = 1;
    assert_true(number_parse(span_of("-0"), &zero) && !signbit(zero));
}

static void other_text_is_no_number(void **state) {
    (void)state;
    static const char *const cases[] = {"",    "-",  ".",    "e5",  "1e",  "1e+",
                                        "1,5", "1 ", "0x10", "nan", "inf", "1e999"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value = 0;
        assert_false(number_parse(span_of(cases[i]), &value));
    }
}

static void numbers_are_written_short_and_read_back_exactly(void **state) {
    (void)state;
    Buffer text = {0};
    number_append(&text, -120);
    number_append(&text, -0.1);
    number_append_float(&text, -0.3F);
    require(buffer_finish(&text, NULL));
    assert_string_equal(text.data, "-120-0.1-0.3");
    Random random = {1};
    for (int i = 0; i < 3000; i++) {
        double value = ldexp(random_real(&random, -1, 1), random_int(&random, -120, 120));
        double back = 0;
        buffer_clear(&text);
        number_append(&text, value);
        assert_true(number_parse((Span){text.data, text.size}, &back) && back == value);
        buffer_clear(&text);
        number_append_float(&text, (float)value);
        assert_true(number_parse((Span){text.data, text.size}, &back) && (float)back == (float)value);
    }
    buffer_free(&text);
}

static void our_maths_agrees_with_the_c_library(void **state) {
    (void)state;
    Random random = {2};
    for (int i = 0; i < 2000; i++) {
        double x = random_real(&random, -20, 20);
        double y = random_real(&random, -20, 20);
        assert_near(sine_of_turns(x), sin(2 * M_PI * x), 1e-13);
        assert_near(cosine_of_turns(x), cos(2 * M_PI * x), 1e-13);
        assert_near(turns_towards(x, y), atan2(y, x) / (2 * M_PI), 1e-14);
        assert_near(decay(-fabs(x)), exp(-fabs(x)), 1e-14);
    }
    assert_true(sine_of_turns(0.25) == 1 && sine_of_turns(0.5) == 0 && cosine_of_turns(0.5) == -1);
}

static const char *suggestion(Suggester *suggester, const char *wanted) {
    static const char *const names[] = {"pixel_x", "pixel_y", "layer", "color", "icon_state"};
    *suggester = (Suggester){.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        suggester_offer(suggester, names[i]);
    }
    return suggester_wording(suggester);
}

static void only_near_names_are_suggested(void **state) {
    (void)state;
    Suggester suggester;
    assert_string_equal(suggestion(&suggester, "colour"), "; did you mean \"color\"?");
    assert_string_equal(suggestion(&suggester, "lyaer"), "; did you mean \"layer\"?");
    assert_string_equal(suggestion(&suggester, "state"), "; did you mean \"icon_state\"?");
    assert_string_equal(suggestion(&suggester, "pixel_q"), "; did you mean \"pixel_x\" or \"pixel_y\"?");
    assert_string_equal(suggestion(&suggester, "banana"), "");
    assert_string_equal(suggestion(&suggester, ""), "");
}

static void a_message_is_one_line_of_utf8(void **state) {
    (void)state;
    lk_error error;
    error_set(&error, LK_ERROR_INPUT, "bad %s", "a\nb\x1b[0m");
    error_prefix(&error, "%s", "x\ty");
    assert_string_equal(error.message, "x?y: bad a?b?[0m");
    error_set(&error, LK_ERROR_INPUT, "%.3s!", "\xc3\xa9\xc3\xa9");
    assert_string_equal(error.message, "\xc3\xa9?!");
}

static void a_long_message_keeps_its_file_and_its_cause(void **state) {
    (void)state;
    lk_error error;
    error_set(&error, LK_ERROR_LIMIT, "the cause");
    for (int i = 0; i < 40; i++) {
        error_prefix(&error, "file%d%60s", i, "");
    }
    assert_error(error, LK_ERROR_LIMIT, ": the cause");
    assert_memory_equal(error.message, "file39", 6);
}

static void data_urls_are_base64(void **state) {
    Fixture *fixture = *state;
    static const char *const encoded[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t size = 0; size < COUNT_OF(encoded); size++) {
        Buffer url = {0};
        Buffer back = {0};
        data_url_append(&url, "foobar", size);
        require(buffer_finish(&url, NULL));
        assert_string_equal(url.data, text_of(fixture, "data:image/png;base64,%s", encoded[size]));
        require(data_url_decode(url.data, &back, NULL));
        assert_int_equal(back.size, size);
        assert_memory_equal(back.data, "foobar", size);
        buffer_free(&url);
        buffer_free(&back);
    }
    Buffer out = {0};
    assert_false(data_url_decode("data:image/png;base64,Zm!v", &out, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "character 25 is not base64");
    assert_false(data_url_decode("data:text/plain,hello", &out, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "must begin with");
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_parse_as_the_compiler_reads_them),
        cmocka_unit_test(other_text_is_no_number),
        cmocka_unit_test(numbers_are_written_short_and_read_back_exactly),
        cmocka_unit_test(our_maths_agrees_with_the_c_library),
        cmocka_unit_test(only_near_names_are_suggested),
        cmocka_unit_test(a_message_is_one_line_of_utf8),
        cmocka_unit_test(a_long_message_keeps_its_file_and_its_cause),
        FIXTURE_TEST(data_urls_are_base64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
