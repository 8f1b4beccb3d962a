#!/bin/sh
# The experiments on predator vision that ecotone-experiments(7) reports. Settings are explored on
# seed 1 and tested on seed 2001. If it is interrupted, running it again resumes it.
#
# Usage: vision.sh PROGRAM FOLDER
set -eu
ecotone=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
mkdir -p "$2"
cd "$2"
shown=predator_vision,cohesion,survival

echo "Which parameters raise predator vision?"
"$ecotone" sweep hunt --vary world_size=1400..8400 --vary capture_radius=10..80 \
    --vary hunt_ticks=150..900 --vary prey_vision=50..500 --sample 48 \
    --generations 150 --window 101:150 --seed 1 --columns $shown --out map

echo "Does hunt-wide raise it on other seeds, and above drift?"
"$ecotone" sweep hunt-wide --vary drift=off,on --control drift=on --replicates 8 \
    --window 101:150 --seed 2001 --columns $shown --out wide

echo "Does a cost make it fall?"
"$ecotone" sweep hunt-wide --vary world_size=3500,7000 --vary predator_vision_cost=0,1,3 \
    --replicates 2 --generations 500 --window 481:500 --seed 1 --columns $shown --out cost

echo "Is it worth less against late prey?"
"$ecotone" run hunt --set world_size=3500 --generations 201 --seed 2001 --out arms
genes=species,separation,alignment,cohesion,prey_vision
"$ecotone" dump arms --ticks 5501 --species prey --columns $genes >early.csv
"$ecotone" dump arms --ticks 110001 --species prey --columns $genes >late.csv
{
    echo species,predator_vision,strain
    for _ in $(seq 25); do printf '%s\n' predator,400,near predator,800,far; done
} >rivals.csv
"$ecotone" sweep hunt --set world_size=3500 --agents rivals.csv \
    --vary add@0=early.csv,late.csv --control add@0=early.csv \
    --ticks 551 --replicates 100 --seed 2001 --columns strain_far --out worth

echo "Does any setting give all of the study's figures?"
"$ecotone" sweep hunt --vary world_size=1400..7000 --vary capture_radius=20..120 \
    --vary hunt_ticks=300..900 --vary predator_vision_cost=0.1..10:log \
    --vary prey_vision_max=300..600 --sample 24 \
    --generations 500 --window 481:500 --seed 1 --columns $shown --out search
"$here/score.py" search

echo "Run 23 has the largest fall. Does that repeat on other seeds, and exceed drift's?"
"$ecotone" sweep hunt --set world_size=2514 --set capture_radius=112 --set hunt_ticks=458 \
    --set predator_vision_cost=1.1 --set prey_vision_max=427 --vary drift=off,on --replicates 6 \
    --generations 500 --window 481:500 --seed 2001 --columns $shown --out fall
"$here/score.py" fall
