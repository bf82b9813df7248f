// The built-in engine and the sweep. A batch depends only on the seed and its number, so the cases
// are the same however they are divided among jobs, shards and restarts.
#include "harness/campaign/campaign.h"

static uint64_t number_in_all_shards(const CampaignJob *job, uint64_t batch) {
  Shard shard = job->options->shard;
  return shard.count ? batch * shard.count + shard.index : batch;
}

static int judge_batch(CampaignJob *job, Arena *arena, Cases *cases, size_t *judged) {
  const char *name = str_format(arena, "input%s", job->triage.session->language->endings[0]);
  VEC_FOR (input, cases) {
    input->generated = true;
    input->name = name;
  }
  int status = triage_batch(&job->triage, arena, cases->items, cases->count, judged);
  job->state->cases += *judged;
  arena_reset(arena);
  return status;
}

// How many cases of its size the batch may have under --runs.
static size_t batch_length(const CampaignJob *job, uint64_t batch, size_t size) {
  Number runs = job->options->runs;
  uint64_t before = (batch - job->first_batch) * size;
  if (!runs.given)
    return size;
  return runs.value <= before ? 0 : runs.value - before < size ? runs.value - before : size;
}

// Under --runs, a case that got no verdict is replaced, so that the count comes out.
static int generate_batch(CampaignJob *job, Arena *arena, Rng *rng, size_t count) {
  const Session *session = job->triage.session;
  int status;
  size_t judged = 0;
  do {
    Cases cases = {0};
    const char *problem = session->language->generate(session->state, arena, rng,
                                                      &job->options->input, count - judged, &cases);
    count = cases.count;
    if (job->triage.thinning)
      thinning_apply(job->triage.thinning, rng, job->triage.backlog.waiting, &cases);
    status =
        problem ? complain(EXIT_USAGE, "%s", problem) : judge_batch(job, arena, &cases, &judged);
  } while (!status && job->options->runs.given && judged && judged < count);
  return status;
}

int generate_cases(CampaignJob *job) {
  const Session *session = job->triage.session;
  Arena arena = {0}, lasting = {0};
  // What is skipped depends on the batches that this job has had, which --runs must not.
  job->triage.thinning = job->options->runs.given ? NULL : ARENA_NEW(&lasting, Thinning);
  int status = 0;
  while (!status && !campaign_is_over(job)) {
    uint64_t batch = job->state->next_batch++;
    size_t count = batch_length(job, batch, session->language->batch_size);
    if (!count) {
      job->state->next_batch--;
      break;
    }
    Rng rng = {hash_combine(hash_combine(0, job->seed), number_in_all_shards(job, batch))};
    status = generate_batch(job, &arena, &rng, count);
  }
  triage_finish(&job->triage);
  arena_free(&lasting);
  arena_free(&arena);
  return status;
}

int enumerate_cases(CampaignJob *job) {
  const Session *session = job->triage.session;
  Arena arena = {0};
  int status = 0;
  while (!status && !campaign_is_over(job)) {
    uint64_t batch = job->state->next_batch++;
    Cases cases = {0};
    if (!session->language->enumerate(session->state, &arena, number_in_all_shards(job, batch),
                                      &job->options->input, &cases))
      break;
    status = judge_batch(job, &arena, &cases, &(size_t){0});
  }
  arena_free(&arena);
  return status;
}
