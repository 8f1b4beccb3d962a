/* Tests what the Makefile rebuilds, and for which GPUs, with a compiler that only logs. */
#include "tests/support/shell.h"

TestSuite(build, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

static const char logging_tool[] =
    "#!/bin/bash\n"
    "[[ $1 != --list-gpu-code ]] || exec printf 'sm_%s\\n' 75 80 86 89 90 100\n"
    "[[ $* != *' - '* ]] || cat >/dev/null\n"
    "[[ $* != *' -o '* ]] || { echo \"${0##*/} $*\" >>log; touch \"${@: -1}\"; }\n";

#define MAKE                                                                                      \
    "rm -f log; env -u MAKEFLAGS -u MAKELEVEL -u CUDA_ARCHS PATH=$PWD/tools:$PATH make -s CC=cc " \
    "BUILD=build NVCC=nvcc MPICC= CCACHE= >/dev/null"

static void prepare(const char *gpus)
{
    must_succeed("mkdir -p tools; tree='%s'; cp -r \"$tree\"/{Makefile,src,gpu,tui,presets} .; "
                 "mkdir -p tests man; "
                 "cp \"$tree\"/tests/tests.mk tests; printf '#!/bin/sh\\nprintf \"%s\"\\n' "
                 ">tools/nvidia-smi",
                 SOURCE_TREE, gpus);
    write_file("tools/cc", logging_tool);
    must_succeed("cp tools/cc tools/nvcc; chmod +x tools/*; " MAKE);
}

static const char *architectures(void)
{
    return must_succeed("grep -o 'code=[a-z_0-9]*' log | cut -d= -f2 | sort -u | xargs")->out;
}

Test(build, editing_or_adding_a_preset_compiles_one_file)
{
    prepare("");
    cr_expect_str_eq(must_succeed("sleep 0.02; echo >>presets/hunt.ini; " MAKE
                                  "; grep -c -e ' -c ' log; sleep 0.02; "
                                  "cp -p presets/{hunt,mine}.ini; " MAKE "; grep -c -e ' -c ' log")
                         ->out,
                     "1\n1\n");
}

Test(build, kernels_are_built_for_the_gpus_that_are_present)
{
    prepare("8.6\\\\n8.6\\\\n");
    cr_expect_str_eq(architectures(), "compute_75 sm_86\n");
}

Test(build, without_a_gpu_a_few_architectures_are_built_and_dist_builds_all)
{
    prepare("");
    cr_expect_str_eq(architectures(), "compute_75 sm_80 sm_90\n");
    must_succeed(MAKE " build/portable/ecotone");
    cr_expect_str_eq(architectures(), "compute_75 sm_100 sm_75 sm_80 sm_86 sm_89 sm_90\n");
}
