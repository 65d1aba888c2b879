/* What the operating system knows and the CUDA runtime does not.
 *
 * `root` is the folder that holds proc/ and sys/, which is "/" except in tests. */
#pragma once

#include "cs-case.h"

/* Memory that can be taken without swapping, and within the limits of the process's cgroups. */
guint64 cs_host_available_bytes(void);
guint64 cs_host_read_available_bytes(const char *root);

/* Fills in the link and the driver's release for the device at `pci_address`, from NVML where it
 * loads and otherwise from sysfs. What neither knows stays unknown. */
void cs_host_describe_device(const char *root, CsDeviceInfo *device);

/* As they are at this moment, from the same two. It leaves `taken_bytes` zero. */
void cs_host_read_conditions(const char *root, const CsDeviceInfo *device,
                             CsConditions *conditions);

/* The text of a small file without the space around it, or "" if it cannot be read. */
char *cs_host_read_text(const char *folder, const char *name);

/* The device's folder in sysfs, which need not exist. */
char *cs_host_device_folder(const char *root, const CsDeviceInfo *device);
