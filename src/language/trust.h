/* Records which worlds the user has agreed to run. A folder, a checkpoint or a preset may come from
 * someone else, and the source that it holds is code. */
#pragma once

#include "base/error.h"

/* From now on, this process agrees to any source that it is asked to run. This is --trust. */
void trust_everything(void);

/* Whether the user has agreed to this source, in this process or an earlier one. */
bool trust_is_given(const char *source);

/* Keeps a copy of the source under XDG_STATE_HOME. If that fails, a later process asks again. */
void trust_record(const char *source);
