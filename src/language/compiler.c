#include "language/compiler.h"

#include "base/files.h"
#include "language/diagnostics.h"
#include "language/translate.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

/* The sanitizers stop the operations whose results differ between a CPU and a GPU. gcc's
 * vectoriser is off because it can fuse multiplies and adds in spite of -ffp-contract=off. */
#define CPU_FLAGS                                                                                 \
    "-std=c11 -O2 -fPIC -shared -ffreestanding -nostdlib -fsigned-char -fno-strict-aliasing "     \
    "-ffp-contract=off -fno-math-errno -fno-tree-vectorize -fno-stack-protector "                 \
    "-fsanitize=null,bounds,shift,float-cast-overflow,signed-integer-overflow,integer-divide-by-" \
    "zero "                                                                                       \
    "-fno-sanitize-recover=all -Werror -Wuninitialized -Wreturn-type -Wsequence-point "           \
    "-Wvla -Wcast-qual -Wnested-externs -Wc++-compat -Wunused-value -Wframe-larger-than=262144"
#define CUDA_FLAGS "-std=c++17 -O3 --fmad=false -shared -Xcompiler -fPIC -w -x cu"

static const struct {
    const char *variable, *program, *flags, *libraries, *if_missing;
} compilers[TARGETS] = {
    [TARGET_CPU] = {"CC", "cc", CPU_FLAGS, "-lgcc",
                    "a one-file world needs a C compiler (install gcc, as "
                    "with 'sudo apt install gcc', or name a compiler in CC)"},
    [TARGET_CUDA] = {"NVCC", "nvcc", CUDA_FLAGS, "",
                     "a one-file world needs a CUDA compiler to run on a GPU "
                     "(put nvcc on PATH, or name it in NVCC)"},
};

/* The shell's exit status for a program that it cannot find. */
enum { NOT_FOUND = 127 };

typedef struct {
    const Model *model;
    Target target;
    const char *program;
    Path command; /* for the shell; $1 is the source and $2 the library */
    char *code;
    Directory cache;
    ShortText stem; /* of its files in the cache */
} Build;

static ShortText file_of(const Build *build, const char *extension)
{
    return text_format("%s.%s", build->stem.text, extension);
}

/* Whoever can write to the cache can run code as this user. */
static bool open_cache(Directory *cache, Error *error)
{
    Path path = path_of_user("XDG_CACHE_HOME", ".cache");
    bool is_new = !path_exists(path.text);
    struct stat status;
    if (!directory_make(cache, &working_directory, path.text, error))
        return error_at(error, "cannot keep built worlds under XDG_CACHE_HOME or HOME");
    if ((is_new && fchmodat(cache->descriptor, ".", S_IRWXU, 0) != 0) ||
        fstat(cache->descriptor, &status) != 0)
        return directory_error(cache, ".", error);
    return (status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH))) ||
           error_failed(
               error,
               "other users can write to %s, so it cannot hold built worlds (run 'chmod 700' "
               "on it, or set XDG_CACHE_HOME)",
               path.text);
}

/* Returns the exit status, or -1. The compiler's messages go to the log, in plain English. */
static int run_compiler(const Build *build)
{
    Path source = directory_path(&build->cache, file_of(build, "c").text);
    Path draft = directory_path(&build->cache, file_of(build, "draft").text);
    Path log = directory_path(&build->cache, file_of(build, "log").text);
    Path script = path_format("export LC_ALL=C; %s </dev/null >\"$3\" 2>&1", build->command.text);
    char *arguments[] = {"sh", "-c", script.text, "sh", source.text, draft.text, log.text, NULL};
    pid_t child = 0;
    int status = 0;
    errno = posix_spawn(&child, "/bin/sh", NULL, NULL, arguments, environ);
    return errno == 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)
               ? WEXITSTATUS(status)
               : -1;
}

static bool report_failure(const Build *build, int status, Error *error)
{
    if (status == NOT_FOUND)
        return error_failed(error, "'%s' was not found, and %s", build->program,
                            compilers[build->target].if_missing);
    size_t size = 0;
    char *log = file_read(&build->cache, file_of(build, "log").text, 64 << 20, &size, error);
    if (!log || !diagnostics_find_error(log, build->model, error))
        error_failed(error, "%s could not build %s (its messages are in %s)", build->program,
                     build->model->file,
                     directory_path(&build->cache, file_of(build, "log").text).text);
    free(log);
    return false;
}

/* The library gets its name last, so a build that is killed leaves none. */
static bool compile(const Build *build, Error *error)
{
    const Directory *cache = &build->cache;
    if (!file_write(cache, file_of(build, "c").text, file_put_text, build->code, error))
        return false;
    int status = run_compiler(build);
    unlinkat(cache->descriptor, file_of(build, "c").text, 0);
    if (status != 0)
        return report_failure(build, status, error);
    unlinkat(cache->descriptor, file_of(build, "log").text, 0);
    return renameat(cache->descriptor, file_of(build, "draft").text, cache->descriptor,
                    file_of(build, "so").text) == 0 ||
           directory_error(cache, file_of(build, "so").text, error);
}

/* A library that does not load, as after a power cut, is built again. */
static void *load_or_build(const Build *build, Error *error)
{
    Path path = directory_path(&build->cache, file_of(build, "so").text);
    void *library = dlopen(path.text, RTLD_NOW);
    if (library)
        return library;
    int lock = file_lock(&build->cache, file_of(build, "lock").text, true, error);
    if (lock < 0)
        return NULL;
    library = dlopen(path.text, RTLD_NOW);
    if (!library && compile(build, error) && !(library = dlopen(path.text, RTLD_NOW)))
        error_failed(error, "cannot load the built world: %s", dlerror());
    close(lock);
    return library;
}

static void find_passes(Module *module, const Model *model, void *library)
{
    static const char *const roles[ECO_ROLES] = {"ACT",     "COUNT_BIRTHS", "OFFER",
                                                 "PROPOSE", "SETTLE",       "LAST_ROUNDS"};
    for (size_t item = 0; item < model->item_count; item++) {
        for (int role = 0; role < ECO_ROLES; role++)
            module->pass[item][role] =
                dlsym(library, text_format("eco_pass_%zu_%s", item, roles[role]).text);
    }
    module->failed_check = dlsym(library, "eco_failed_check");
}

bool module_load(Module *module, const Model *model, Target target, int architecture, Error *error)
{
    const char *chosen = getenv(compilers[target].variable);
    Build build = {model, target, chosen && *chosen ? chosen : compilers[target].program};
    build.command =
        path_format("%s %s %s \"$1\" -o \"$2\" %s", build.program, compilers[target].flags,
                    target == TARGET_CUDA ? text_format("-arch=sm_%d", architecture).text : "",
                    compilers[target].libraries);
    size_t size = 0;
    build.code = file_write_to_string(model_write_code, model, &size, error);
    if (!build.code)
        return false;
    struct utsname machine; /* hosts of different kinds may share a home folder */
    uname(&machine);
    uint64_t hash =
        XXH64(build.code, size, XXH3_64bits(build.command.text, strlen(build.command.text)));
    build.stem = text_format("%016" PRIx64 "-%.16s", hash, machine.machine);
    void *library = open_cache(&build.cache, error) ? load_or_build(&build, error) : NULL;
    if (library)
        find_passes(module, model, library);
    directory_close(&build.cache);
    free(build.code);
    return library != NULL;
}
