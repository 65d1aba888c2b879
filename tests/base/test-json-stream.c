/* The tokens of JSON, wherever the pieces of its stream happen to end. */
#include "cs-json-stream.h"

#define CHUNK_BYTES (256 << 10)

/* A sign for each token, after its text if it has one. */
static char *
list_tokens(const char *text)
{
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(text, -1, NULL);
  g_auto(CsJsonStream) json = {0};
  GString *list = g_string_new(NULL);

  cs_json_stream_init(&json, stream);
  for (CsJsonToken token = CS_JSON_READ; token < CS_JSON_END;) {
    token = cs_json_stream_next(&json);
    if (token <= CS_JSON_VALUE)
      g_string_append_len(list, json.text, (gssize)json.length);
    if (token != CS_JSON_READ)
      g_string_append_c(list, "=;{[) .!^"[token]);
  }
  return g_string_free(list, FALSE);
}

static void
assert_tokens(const char *text, const char *expected)
{
  g_autofree char *list = list_tokens(text);

  g_assert_cmpstr(list, ==, expected);
}

static void
test_valid(void)
{
  assert_tokens("", ".");
  assert_tokens("\xef\xbb\xbf{} []\r\n", "{)[).");
  assert_tokens("{\"a\" :\t[0, -1.5e+3 ,true,null], \"\":{\"b\":false}}", "{a=[0;-1.5e+3;)={b=)).");
  assert_tokens("[\"µ\xff\x7f\", \"\\\"\\\\\\/\\b\\f\\n\\r\\t\"]", "[µ\xff\x7f;\"\\/\b\f\n\r\t;).");
  assert_tokens("[\"\\u00b5\\u20AC\\ud83d\\ude00\", \"\\ud83dx\"]", "[µ€😀;?x;).");
}

static void
test_invalid(void)
{
  static const char *const cases[][2] = {
      {"[1,]", "[1;!"},      {"[,1]", "[!"},         {"[1 2]", "[1;!"},  {"[1}", "[1;!"},
      {"[01]", "[0;!"},      {"[1.]", "[!"},         {"[1e]", "[!"},     {"[-]", "[!"},
      {"[nul]", "[!"},       {"[NaN]", "[!"},        {"{1:2}", "{!"},    {"{\"a\" 1}", "{a=!"},
      {"{\"a\":}", "{a=!"},  {"{\"a\"::1}", "{a=!"}, {"[\"\n\"]", "[!"}, {"[\"\\x\"]", "[!"},
      {"[\"\\u12\"]", "[!"}, {"{},", "{)!"},         {"]", "!"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_tokens(cases[i][0], cases[i][1]);
}

static void
test_too_deep(void)
{
  g_autofree char *text = g_strnfill(CS_JSON_MAX_DEPTH + 1, '[');
  g_autofree char *expected = g_strconcat(text + 1, "^", NULL);

  assert_tokens(text, expected);
}

/* What is cut short is not invalid, and gives no part of a token. */
static void
test_cut(void)
{
  const char *text = "{\"key\": [-12.5e-3, \"a\\n\\u00b5\", false, null]}";
  g_autofree char *whole = list_tokens(text);

  for (gsize length = 0; length < strlen(text); length++) {
    g_autofree char *cut = g_strndup(text, length);
    g_autofree char *list = list_tokens(cut);
    gsize count = strlen(list) - 1;

    g_assert_cmpint(list[count], ==, '.');
    g_assert_cmpmem(list, count, whole, count);
  }
}

static void
test_across_pieces(void)
{
  for (gsize length = CHUNK_BYTES - 20; length < CHUNK_BYTES; length++) {
    g_autofree char *digits = g_strnfill(length, '7');
    g_autofree char *text = g_strdup_printf("[\"%s\\u00b5\\n\", %s.5]", digits, digits);
    g_autofree char *expected = g_strdup_printf("[%sµ\n;%s.5;).", digits, digits);

    assert_tokens(text, expected);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/json-stream/valid", test_valid);
  g_test_add_func("/json-stream/invalid", test_invalid);
  g_test_add_func("/json-stream/too-deep", test_too_deep);
  g_test_add_func("/json-stream/cut", test_cut);
  g_test_add_func("/json-stream/across-pieces", test_across_pieces);
  return g_test_run();
}
