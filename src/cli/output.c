#include "cli/output.h"

#include "base/path.h"
#include "cli/progress.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

void cli_message(const char *format, ...)
{
    char line[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* One write keeps the line whole among those of other threads and of other MPI ranks. */
    char clean[sizeof line + 16] = "";
    FILE *file = fmemopen(clean, sizeof clean, "w");
    if (file) {
        text_print(file, line);
        fclose(file);
    }
    flockfile(stderr);
    progress_clear();
    fprintf(stderr, "ecotone: %s\n", file ? clean : "out of memory");
    funlockfile(stderr);
}

void cli_wrap(const char *text, int indent)
{
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > 80)
            column = printf("\n%*s", indent, "") - 1;
        char word[PATH_MAX];
        column += snprintf(word, sizeof word, "%s%.*s", column > indent ? " " : "", length, text);
        text_print(stdout, word);
        text += length;
    }
    putchar('\n');
}

/* NFS reports a failed write only when a descriptor of the file is closed. */
bool cli_flush_output(Error *error)
{
    int copy = fflush(stdout) == 0 ? dup(STDOUT_FILENO) : -1;
    return ((copy < 0 || close(copy) == 0) && !ferror(stdout)) ||
           error_failed(error, "cannot write the output: %s", strerror(errno));
}
