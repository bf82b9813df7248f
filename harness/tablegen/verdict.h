// What the tools' outcomes on a TableGen file amount to: findings, their causes and their blame.
#pragma once

#include "harness/tablegen/trial.h"

void trial_decide(Trial *trial, Peer *peers, size_t count);
