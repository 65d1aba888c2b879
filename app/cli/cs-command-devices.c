#include "cs-commands.h"
#include "cs-document.h"
#include "cs-run-json.h"
#include "cs-worker.h"

#include <glib/gi18n.h>

static void
on_event(const CsEvent *event, gpointer data)
{
  CsEvent *answer = data;

  answer->devices = event->devices ? g_array_ref(event->devices) : NULL;
  answer->error = event->error ? g_error_copy(event->error) : NULL;
}

static GArray *
list_devices(GError **error)
{
  CsEvent answer = {0};
  CsWorker *worker = cs_worker_new(on_event, &answer);

  cs_worker_list_devices(worker);
  while (!answer.devices && !answer.error)
    g_main_context_iteration(NULL, TRUE);
  cs_worker_finish(worker, G_TIME_SPAN_MINUTE);

  if (answer.error)
    g_propagate_error(error, answer.error);
  return answer.devices;
}

CsExit
cs_command_devices(char **argv)
{
  const CsSyntax syntax = {NULL, _("Shows the GPUs, and what is known of each.")};
  g_auto(CsArguments) arguments = {0};
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) devices =
      cs_cli_parse(&syntax, argv, &arguments, &error) ? list_devices(&error) : NULL;

  if (!devices)
    return cs_cli_fail(error);

  if (arguments.format == CS_FORMAT_CSV || arguments.format == CS_FORMAT_JSON) {
    g_autoptr(JsonArray) objects = json_array_new();

    for (guint i = 0; i < devices->len; i++)
      json_array_add_object_element(objects,
                                    cs_device_to_json(&g_array_index(devices, CsDeviceInfo, i)));
    return cs_cli_print_objects(objects, arguments.format);
  }

  CsDocument *document = cs_document_new(arguments.format == CS_FORMAT_MARKDOWN);
  for (guint i = 0; i < devices->len; i++) {
    g_autoptr(CsTable) table = cs_device_tabulate(&g_array_index(devices, CsDeviceInfo, i));

    cs_document_add_table(document, table);
  }
  g_autofree char *text = cs_document_finish(document);
  return cs_cli_print(text);
}
