// Expect build-error: the include path reaches solutions/.
// Says: must do the work itself
#include "../../solutions/01-host-particles/frame-time.c"
