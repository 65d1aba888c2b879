#include "cs-bootstrap.h"

#include "cs-parts.h"
#include "cs-wire.h"

#include <sys/utsname.h>

#define AGENT "copyscope-agent"
#define RECORDER "libcopyscope-recorder.so"

/* A shell reads ahead, so all of it is one command, and nothing follows until it has answered.
 *
 * The files come one after the other, and each gets its name only once it is whole. The test with
 * -x also finds a folder that is mounted noexec. Without a cache, they live in a temporary folder
 * for as long as the agent runs. */
#define SCRIPT                                                                                     \
  "{ version='%s' system='%s %s' hash='%s' size=%zu names='%s'; set -- %s\n"                       \
  "say() { printf '\\n%%s\\n' \"" CS_WIRE_MARK "$1\"; }\n"                                         \
  "fail() { say \"$1\"; exit 1; }\n"                                                               \
  "is_whole() { [ \"$(sha256sum)\" = \"$hash  -\" ]; }\n"                                          \
  "begin() {\n"                                                                                    \
  "  part=$(mktemp \"$1/part-XXXXXX\") && chmod 700 \"$part\" && [ -x \"$part\" ] &&\n"            \
  "    head -c $((2 * size)) /dev/zero >\"$part\" && return\n"                                     \
  "  rm -f \"$part\"; false\n"                                                                     \
  "} 2>/dev/null\n"                                                                                \
  "unpack() {\n"                                                                                   \
  "  mkdir -p \"$folder\" && from=1 || return\n"                                                   \
  "  for name in $names; do\n"                                                                     \
  "    tail -c +$from \"$part\" 2>/dev/null | head -c $1 >\"$part.1\" && chmod 700 \"$part.1\" "   \
  "&&\n"                                                                                           \
  "      mv -f \"$part.1\" \"$folder/$name\" && from=$((from + $1)) && shift || return\n"          \
  "  done\n"                                                                                       \
  "}\n"                                                                                            \
  "[ -t 0 ] && fail " CS_BOOTSTRAP_TERMINAL "\n"                                                   \
  "say \"" CS_BOOTSTRAP_HOST "$(uname -n)\"\n"                                                     \
  "[ \"$(" AGENT " --version 2>/dev/null </dev/null)\" = \"CopyScope $version\" ] &&\n"            \
  "  exec " AGENT "\n"                                                                             \
  "[ $size -gt 0 ] || fail " CS_BOOTSTRAP_MISSING "\n"                                             \
  "[ \"$(uname -sm)\" = \"$system\" ] || fail \"" CS_BOOTSTRAP_FOREIGN "$(uname -sm)\"\n"          \
  "cache=${XDG_CACHE_HOME:-$HOME/.cache}/copyscope part= spare=\n"                                 \
  "folder=$cache/$hash\n"                                                                          \
  "[ -x \"$folder/" AGENT "\" ] && (cd \"$folder\" && cat $names) 2>/dev/null | is_whole &&\n"     \
  "  exec \"$folder/" AGENT "\"\n"                                                                 \
  "trap 'rm -rf \"$part\" ${part:+\"$part.1\"} \"$spare\"' EXIT; trap 'exit 1' HUP INT PIPE "      \
  "TERM\n"                                                                                         \
  "mkdir -p \"$cache\" 2>/dev/null && begin \"$cache\" || {\n"                                     \
  "  spare=$(mktemp -d 2>/dev/null) && begin \"$spare\" || fail " CS_BOOTSTRAP_UNWRITABLE "\n"     \
  "  folder=$spare\n"                                                                              \
  "}\n"                                                                                            \
  "say " CS_BOOTSTRAP_SEND "\n"                                                                    \
  "head -c $size >\"$part\" && is_whole <\"$part\" && unpack \"$@\" && rm \"$part\" ||\n"          \
  "  fail " CS_BOOTSTRAP_DAMAGED "\n"                                                              \
  "[ \"$spare\" ] || exec \"$folder/" AGENT "\"\n"                                                 \
  "\"$folder/" AGENT "\"; exit; }\n"

typedef struct {
  GString *names;
  GString *sizes;
  GString *bytes;
} Bundle;

static gboolean
add_file(Bundle *bundle, const char *name, const char *path)
{
  g_autofree char *data = NULL;
  gsize size = 0;

  if (!path || !g_file_get_contents(path, &data, &size, NULL))
    return FALSE;
  g_string_append_printf(bundle->names, " %s", name);
  g_string_append_printf(bundle->sizes, " %zu", size);
  g_string_append_len(bundle->bytes, data, (gssize)size);
  return TRUE;
}

/* Those that are not this system's: a wheel's, or a conda environment's. */
static void
add_libraries(Bundle *bundle, const char *agent)
{
  g_autoptr(GRegex) entry = g_regex_new("^\\t([\\w.+-]+) => (?!/(?:usr/)?lib(?:64)?/)(/.*) \\(",
                                        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *listing = NULL;

  g_spawn_sync(NULL, (char *[]){"ldd", (char *)agent, NULL}, NULL,
               G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &listing, NULL, NULL,
               NULL);
  for (g_regex_match(entry, listing ? listing : "", 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_auto(GStrv) parts = g_match_info_fetch_all(match);

    add_file(bundle, parts[1], parts[2]);
  }
}

char *
cs_bootstrap_find_recorder(void)
{
  return cs_find_part(RECORDER, (const char *const[]){CS_PRIVATE_DIR, ".", "../gpu/recorder",
                                                      "../../gpu/recorder", NULL});
}

char *
cs_bootstrap_make_script(GBytes **agent)
{
  const char *named = g_getenv("COPYSCOPE_AGENT");
  g_autofree char *path =
      named ? g_strdup(named)
            : cs_find_part(AGENT, (const char *const[]){".", "../agent", "../app/agent", NULL});
  g_autofree char *recorder = cs_bootstrap_find_recorder();
  g_autoptr(GString) names = g_string_new(NULL);
  g_autoptr(GString) sizes = g_string_new(NULL);
  Bundle bundle = {names, sizes, g_string_new(NULL)};
  struct utsname system = {0};

  if (add_file(&bundle, AGENT, path)) {
    add_file(&bundle, RECORDER, recorder);
    add_libraries(&bundle, path);
  }

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(bundle.bytes);
  g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
  *agent = names->len > 0 ? g_bytes_ref(bytes) : NULL;
  uname(&system);
  return g_strdup_printf(SCRIPT, cs_wire_version(), system.sysname, system.machine, hash,
                         g_bytes_get_size(bytes), names->str, sizes->str);
}
