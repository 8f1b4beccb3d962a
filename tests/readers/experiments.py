#!/usr/bin/env python3
"""Takes a Sobol design from SALib through a sweep, and checks a sweep's statistics against scipy.

Usage: experiments.py PATH-TO-ECOTONE
"""

import os
import subprocess
import sys
import tempfile

import numpy
import pandas
from SALib.analyze import sobol as analysis
from SALib.sample import sobol as sampling
from scipy import stats

SMALL = "predprey --set width=64 --set height=64 --seed 1 --no-plots"
MEASURES = ["n", "sd", "ci_low", "ci_high"]


def sweep(program, options):
    subprocess.run([program, "sweep", *f"{SMALL} {options}".split()], check=True, capture_output=True)


def check_sobol(program):
    """At tick 0 the cells taken are the sum of two densities, so the indices are known exactly."""
    problem = {
        "num_vars": 3,
        "names": ["prey_density", "predator_density", "prey_death"],
        "bounds": [[0, 0.6], [0, 0.3], [0, 1]],
    }
    design = pandas.DataFrame(
        sampling.sample(problem, 256, calc_second_order=False, seed=1), columns=problem["names"]
    )
    design.to_csv("sobol.csv")
    sweep(program, "--design sobol.csv --ticks 0 --window 1 --out sobol")
    windows = pandas.read_csv("sobol/windows.csv")
    assert (windows[["param_" + name for name in design]].to_numpy() == design.to_numpy()).all()
    taken = (windows.prey + windows.predators).to_numpy(dtype=float)
    indices = analysis.analyze(problem, taken, calc_second_order=False, seed=1)
    assert numpy.allclose(indices["S1"], [0.8, 0.2, 0], atol=0.03), indices["S1"]
    assert indices["ST"][2] == 0


def expect_estimate(row, centre, values, interval):
    expected = [values.mean(), len(values), values.std(ddof=1), *interval]
    assert numpy.allclose(row[[centre, *MEASURES]].astype(float), expected, rtol=1e-6), (row, expected)


def check_statistics(program):
    sweep(
        program,
        "--vary prey_death=0.1,0.3,0.5 --vary predator_death=0.4,0.5 --control prey_death=0.3 "
        "--replicates 7 --ticks 42 --every 5 --window 20 --out grid",
    )
    keys = ["param_prey_death", "param_predator_death"]
    windows = pandas.read_csv("grid/windows.csv")
    runs = windows.set_index([*keys, "seed"]).sort_index()
    contrasts = pandas.read_csv("grid/contrasts.csv")
    assert len(contrasts) == 2 * 2 * 2
    for _, row in contrasts.iterrows():
        own = runs.loc[tuple(row[keys])][row.statistic]
        control = runs.loc[(0.3, row.param_predator_death)][row.statistic]
        interval = stats.ttest_rel(own, control).confidence_interval()
        expect_estimate(row, "difference", own - control, interval)

    rows = pandas.concat(
        pandas.read_csv(f"grid/runs/{number // 7 + 1}-{run.replicate}/stats.csv").assign(**run[keys])
        for number, run in windows.iterrows()
    )
    means = rows[rows.tick > 22].groupby(numpy.repeat(windows.index, 5)).prey.mean()
    assert numpy.allclose(means, windows.prey)
    rows = rows.set_index([*keys, "tick"]).sort_index()
    courses = pandas.read_csv("grid/courses.csv")
    assert len(courses) == 6 * 10 * 2
    for _, row in courses.iterrows():
        values = rows.loc[tuple(row[[*keys, "tick"]])][row.statistic]
        expect_estimate(row, "mean", values, stats.ttest_1samp(values, 0).confidence_interval())


if __name__ == "__main__":
    ecotone = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        check_sobol(ecotone)
        check_statistics(ecotone)
    print("SALib finds the known indices, and scipy the same contrasts and courses")
