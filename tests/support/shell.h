/* Runs the built program as a user would, in a folder that belongs to the test. */
#pragma once

#include "base/path.h"
#include "tests/support/worlds.h"

#include <signal.h>

/* A sanitizer takes much memory, and cannot start under a limit on address space. */
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
#define SANITIZED true
#else
#define SANITIZED false
#endif

/* Runs the program with gnuplot hidden from it, since plots take longer than small runs. */
#define ECOTONE_NO_PLOTS "env PATH=" BUILD_FOLDER " ecotone "

/* For a suite's .init and .fini. The first also puts the program on PATH. */
void enter_scratch_folder(void);
void leave_scratch_folder(void);

/* Replaces gnuplot with a program that does nothing, for the rest of the test. Unlike
 * ECOTONE_NO_PLOTS, it leaves the compiler on PATH. */
void skip_plots(void);

/* A command's exit status, or minus its signal, and its output, truncated to fit. */
typedef struct {
    int status;
    char out[1 << 16];
    char err[1 << 12];
} ShellResult;

/* Runs a command in bash. The result is valid until the next call. */
const ShellResult *shell(const char *format, ...) PRINTF_LIKE(1, 2);

/* Runs commands under `set -e -o pipefail`, and fails the test if one of them fails. */
const ShellResult *must_succeed(const char *format, ...) PRINTF_LIKE(1, 2);

/* Makes file permissions apply to the programs that this test starts, even if it runs as root. */
void enforce_file_permissions(void);

void write_file(const char *path, const char *text);
int count_lines(const char *text);
