#include "base/path.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Path path_format(const char *format, ...)
{
    Path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

Path path_join(const char *folder, const char *name)
{
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= PATH_MAX || !*folder)
        path.text[0] = '\0';
    return path;
}

Path path_of_user(const char *variable, const char *fallback)
{
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    return path_join(base && *base == '/' ? base : path_join(home ? home : "", fallback).text,
                     "ecotone");
}

ShortText path_stem(const char *path)
{
    enum { MAX_LENGTH = 19 };
    const char *base = basename(path);
    ShortText stem = {""};
    for (size_t i = 0; i < MAX_LENGTH && base[i] && base[i] != '.'; i++)
        stem.text[i] = isascii(base[i]) && isalnum(base[i]) ? base[i] : '-';
    return isalnum(*stem.text) ? stem : (ShortText){"run"};
}

Path path_for_shell(const char *path)
{
    bool is_safe = *path;
    for (const char *at = path; *at; at++)
        is_safe &= isalnum((unsigned char)*at) || strchr("+,-./:=@_", *at);
    const char *quote = is_safe ? "" : "'";
    Path quoted;
    int used = sprintf(quoted.text, "%s%s", quote, *path == '-' ? "./" : "");
    for (; *path && used < PATH_MAX - 8; path++)
        used += *path == '\'' ? sprintf(quoted.text + used, "'\\''")
                              : sprintf(quoted.text + used, "%c", *path);
    sprintf(quoted.text + used, "%s", quote);
    return quoted;
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
