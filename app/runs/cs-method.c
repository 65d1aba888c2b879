#include "cs-method.h"

#include <glib/gi18n.h>

const CsChoice cs_method[] = {
    {.label = N_("Per call"),
     .help = N_("The host’s clock runs around one call and its synchronisation. This is what a "
                "program waits, and it includes the fixed cost of every call.")},
    {.label = N_("Queued"),
     .help = N_("CUDA events surround a batch behind a gate: a kernel that holds the stream until "
                "the whole batch is queued. This is what the hardware sustains. Pageable copies "
                "cannot be gated, and are timed with ungated events instead.")},
    {.label = N_("Points"),
     .help = N_("Each point is the median of samples taken in rounds spread over the run, and "
                "bands and whiskers show the quartiles. "
                "Context creation, allocation, pinning and warm-up are not timed, except where "
                "they are the subject.")},
    {.label = N_("Verification"),
     .help = N_("Sources depend on position and destinations are poisoned first. Every result is "
                "checked against the CPU outside the timed span, and a point that fails is not "
                "drawn.")},
    {.label = N_("Bytes"),
     .help = N_("“Counted once” is the payload. “Read + write” is the traffic of the device’s "
                "memory, which data sheets quote. Sizes are binary, and 1 GB/s is 10⁹ bytes a "
                "second.")},
    {.label = N_("Overhead and plateau"),
     .help =
         N_("A copy takes a fixed overhead plus its bytes divided by a plateau speed. Small "
            "sizes decide the first and large ones the second. The half-speed size is where the "
            "curve reaches half of the plateau.")},
    {.label = N_("Peaks and L2"),
     .help = N_("The link’s line rate and the memory’s peak are ceilings that no copy reaches. "
                "Only data that fits in the GPU’s L2 cache can pass the memory’s peak.")},
    {NULL},
};
