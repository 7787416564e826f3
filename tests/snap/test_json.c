/* The JSON reader takes what jansson takes, with the same values, and refuses the rest. */
#include <jansson.h>

#include "formats/io/tree.h"
#include "tests/snap/fixture.h"

enum { TRIALS = 30000 };

static void assert_same_value(const hx_node *node, json_t *value)
{
    static const char *const words[] = {
        [JSON_TRUE] = "true", [JSON_FALSE] = "false", [JSON_NULL] = "null"};
    const bool is_container = json_is_object(value) || json_is_array(value);
    assert_non_null(value);
    assert_int_equal(node->kind, json_is_object(value)  ? HX_NODE_MAP
                                 : json_is_array(value) ? HX_NODE_LIST
                                 : json_is_null(value)  ? HX_NODE_NULL
                                                        : HX_NODE_SCALAR);
    assert_int_equal(node->count, json_object_size(value) + json_array_size(value));
    if (json_is_number(value)) {
        assert_true(strtod(node->text, NULL) == json_number_value(value));
    } else if (!is_container) {
        assert_string_equal(node->text, json_is_string(value) ? json_string_value(value)
                                                              : words[json_typeof(value)]);
    }
    for (const hx_node *child = node->first; child != NULL; child = child->next) {
        assert_same_value(child, child->key != NULL ? json_object_get(value, child->key)
                                                    : json_array_get(value, (size_t)child->index));
    }
}

/* Gives whether it was taken. */
static bool assert_same_verdict(const char *text, size_t size)
{
    json_error_t error;
    json_t *value =
        json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    uint8_t *copy = memcpy(hx_allocate(NULL, size, 1), text, size);
    hx_tree tree;
    hx_error err = {.message = ""};
    const bool taken = hx_tree_read(&(hx_file){"a", {copy, size}}, &tree, &err) == HX_OK;
    if (value != NULL && memchr(text, 0, size) == NULL) {
        assert_true(taken);
        assert_same_value(tree.root, value);
    } else if (value != NULL || json_error_code(&error) != json_error_numeric_overflow) {
        assert_false(taken);
        assert_error(&err, "a:", "");
    }
    json_decref(value);
    hx_tree_release(&tree);
    hx_release(NULL, copy);
    return taken;
}

static void damaged_documents_get_janssons_verdict(void **state)
{
    static const char whole[] =
        "{\"a\": [0, -1.50, 2e3, 4E-1, true, false, null, [], {}],\r\n\t\"b\": {\"a\": \"\", "
        "\"c\": "
        "\"x\\\"\\\\\\n\\u00e9\\ud83d\\udc00 \xC3\xA9\"}, \"\\u0063\": 10} ";
    static const char marks[] = "{}[],:\"\\ -+.01eEabcnu\n\x7f\xC3\0";
    (void)state;
    uint32_t random = 1;
    int taken = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        char text[sizeof whole];
        size_t size = sizeof whole - 1;
        memcpy(text, whole, size);
        for (int32_t edits = hx_random_between(&random, 1, 2); edits > 0; edits--) {
            const size_t at = (size_t)hx_random_between(&random, 1, (int32_t)size - 1);
            if (hx_random_between(&random, 0, 2) == 0) {
                memmove(text + at, text + at + 1, --size - at);
            } else {
                text[at] = marks[hx_random_between(&random, 0, sizeof marks - 2)];
            }
        }
        taken += assert_same_verdict(text, size);
    }
    assert_true(taken > TRIALS / 20 && taken < TRIALS / 2);
    for (size_t size = 1; size < sizeof whole; size++) {
        assert_int_equal(assert_same_verdict(whole, size), size >= sizeof whole - 2);
    }
}

static void a_repeated_key_is_found_in_a_map_of_any_size(void **state)
{
    (void)state;
    for (int count = 1; count < 40; count++) {
        char text[512] = "{";
        size_t size = 1;
        for (int key = 0; key < count; key++) {
            size += (size_t)snprintf(text + size, sizeof text - size, "\"%d\": 0,", key);
        }
        for (int last = count - 1; last <= count; last++) {
            (void)snprintf(text + size, sizeof text - size, "\"%d\": 0}", last);
            assert_int_equal(assert_same_verdict(text, strlen(text)), last == count);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_documents_get_janssons_verdict),
        cmocka_unit_test(a_repeated_key_is_found_in_a_map_of_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
