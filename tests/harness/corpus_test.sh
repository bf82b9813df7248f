#!/usr/bin/env bash
# Every regression case still has its verdict, and no seed blames ours.
# shellcheck source=../lib.sh
source ../lib.sh

difftest replay ../../corpus
