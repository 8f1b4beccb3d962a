#!/usr/bin/env python3
"""Checks that alifedata-phyloinformatics-convert and DendroPy read the same trees from ecotone.

Usage: phylogeny.py PATH-TO-ECOTONE
"""

import io
import subprocess
import sys

import alifedata_phyloinformatics_convert as convert
import dendropy
import pandas

SOURCES = [
    "hunt --set prey=200 --set predators=5 --generations 6",
    "blobs --set width=48 --set height=48 --ticks 500",
    "selection --ticks 3000",
    "wolfsheep --ticks 40",
]


def lineage(program, options):
    return subprocess.check_output([program, "lineage", *options.split(), "--seed=1"], text=True)


def branches(trees, name_of):
    return {
        (int(name_of(node.parent_node)), int(name_of(node)), node.edge_length)
        for tree in trees
        for node in tree
        if node.parent_node
    }


def check(program, options):
    table = pandas.read_csv(io.StringIO(lineage(program, options)))
    converted = convert.alife_dataframe_to_dendropy_trees(table, setup_edge_lengths=True)
    parsed = dendropy.TreeList.get(
        data=lineage(program, options + " --newick"), schema="newick", suppress_leaf_node_taxa=True
    )
    founders = (table.ancestor_list == "[none]").sum()
    expected = branches(converted, lambda node: node.id)
    assert len(converted) == len(parsed) == founders, options
    assert len(expected) == len(table) - founders > 0, options
    assert branches(parsed, lambda node: node.label) == expected, options


if __name__ == "__main__":
    for source in SOURCES:
        check(sys.argv[1], source)
        check(sys.argv[1], source + " --all")
    print(f"both readers agree on {2 * len(SOURCES)} phylogenies")
