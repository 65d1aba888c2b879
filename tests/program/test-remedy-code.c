#include "cs-remedy-code.h"

static void
test_lookup(void)
{
  const char *const causes[] = {"repeated", "round-trip", "allocation", "serial", "staging"};

  for (gsize i = 0; i < G_N_ELEMENTS(causes); i++) {
    g_assert_nonnull(cs_remedy_code_find(causes[i], CS_COPY_H2D, CS_LIBRARY_PYTORCH));
    g_assert_null(cs_remedy_code_find(causes[i], CS_COPY_D2D, CS_LIBRARY_PYTORCH));
  }
  g_assert_null(cs_remedy_code_find("serial", CS_COPY_H2D, CS_LIBRARY_JAX));
  g_assert_null(cs_remedy_code_find("link", CS_COPY_H2D, CS_LIBRARY_CUDA));
}

static void
test_imports(void)
{
  g_assert_cmpstr(cs_remedy_code_find("pageable", CS_COPY_H2D, CS_LIBRARY_CUPY)->imports, ==,
                  "import cupy\nimport cupyx");
  g_assert_cmpstr(cs_remedy_code_find("small", CS_COPY_H2D, CS_LIBRARY_NUMBA)->imports, ==,
                  "import numpy\nfrom numba import cuda");
  g_assert_null(cs_remedy_code_find("pageable", CS_COPY_H2D, CS_LIBRARY_PYTORCH)->imports);
}

static void
test_labels(void)
{
  const CsRemedyCode code = {.before = "a = []", .step = "if a:\n    b()", .after = "c()"};
  g_autofree char *text = cs_remedy_code_write(&code, CS_LIBRARY_JAX);

  g_assert_cmpstr(text, ==,
                  "# Before the loop\na = []\n# In the loop\nif a:\n    b()\n"
                  "# After the loop\nc()");
}

static void
test_one_line(void)
{
  static const struct {
    CsRemedyCode code;
    const char *line;
  } cases[] = {
      {{.before = "import a\n\nb = a.c()", .each = "# Your\n# own.\nd()\ne()"},
       "Before the loop: `import a; b = a.c()`. In place of the copy: `d(); e()`. Your own."},
      {{.step = "// Why.\nif (a)\n  b();\nc();", .after = "while (d) {\n  e();\n}"},
       "In the loop: `if (a) b(); c();`. Why. After the loop: `while (d) { e(); }`."},
      {{.before = "a = []", .step = "if a:\n    b()\nc()"}, NULL},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *line = cs_remedy_code_write_line(&cases[i].code);

    g_assert_cmpstr(line, ==, cases[i].line);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/remedy-code/lookup", test_lookup);
  g_test_add_func("/remedy-code/imports", test_imports);
  g_test_add_func("/remedy-code/labels", test_labels);
  g_test_add_func("/remedy-code/one-line", test_one_line);
  return g_test_run();
}
