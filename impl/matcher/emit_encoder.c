// Writes each instruction's Inst field as fixed bits and runs of operand bits.
#include "impl/matcher/c_writer.h"
#include "impl/matcher/emit.h"

enum { BIT_LIMIT = UINT16_MAX, FIXED = -1 };

// Where one bit of an encoding comes from.
typedef struct Bit {
  int slot;       // or FIXED
  uint32_t index; // in the operand; for a fixed bit, its value
} Bit;

typedef struct Encoder {
  const Target *target;
  const Instruction *instruction;
  VEC(Bit) bits;
  Buffer rows, words, runs, scratch;
  size_t word_count, run_count;
  Map shared_runs; // from the text of an instruction's runs to the first of them
} Encoder;

static void add_bit(Encoder *e, int slot, uint64_t index) {
  if (e->bits.count == BIT_LIMIT)
    target_fail(e->target, e->instruction->record, "an encoding may have at most %d bits",
                BIT_LIMIT);
  // Operands are 64 bits wide, and zero above that.
  VEC_PUSH(e->target->arena, &e->bits, index < 64 ? (Bit){slot, index} : (Bit){FIXED, 0});
}

static void add_field_bits(Encoder *e, const TdRecord *record, const TdValue *bits) {
  const TdValue *last_variable = NULL;
  int slot = FIXED;
  for (uint32_t i = 0; i < bits->count; i++) {
    const TdValue *bit = bits->items[i];
    const TdValue *variable = bit->kind == TD_BIT_OF ? bit->items[0] : bit;
    if (variable->kind != TD_VARIABLE || variable->items[0]->kind != TD_STRING) {
      add_bit(e, FIXED, bit->kind == TD_BIT && bit->integer);
      continue;
    }
    if (variable != last_variable) {
      Str name = td_text(variable->items[0]);
      const TdField *field = td_find_field(record, name);
      slot = instruction_slot(e->instruction, name);
      if (slot < 0 && field && !field->may_be_open)
        target_fail(e->target, record, "Inst uses the field %s, but no operand is named $%s",
                    name.data, name.data);
      last_variable = variable;
    }
    add_bit(e, slot, slot != FIXED && bit->kind == TD_BIT_OF ? bit->integer : 0);
  }
}

static _Noreturn void fail_part(const Encoder *e, const TdValue *part) {
  target_fail(e->target, e->instruction->record,
              "expected bits, (ascend ...), (descend ...), (operand \"$name\", width) or "
              "(slice \"$name\", high, low) in Inst, not %s",
              td_value_brief(e->target->arena, part));
}

static void add_operand_part(Encoder *e, const TdValue *part, bool is_slice) {
  int64_t a = 0, b = 0;
  if (td_dag_count(part) < (is_slice ? 3 : 2) || td_dag_argument(part, 0)->kind != TD_STRING ||
      !td_as_integer(td_dag_argument(part, 1), &a) ||
      (is_slice && !td_as_integer(td_dag_argument(part, 2), &b)) || a < !is_slice || b < 0)
    fail_part(e, part);
  Str name = td_text(td_dag_argument(part, 0));
  int slot = str_consume(&name, STR("$")) ? instruction_slot(e->instruction, name) : -1;
  if (slot < 0)
    target_fail(e->target, e->instruction->record, "Inst uses '%s', which is not an operand",
                name.data);
  a -= !is_slice;
  for (uint64_t i = a < b ? a : b; i <= (uint64_t)(a < b ? b : a); i++)
    add_bit(e, slot, i);
}

// Encodings of varying length are dags.
static void add_part(Encoder *e, const TdValue *part, unsigned depth) {
  td_charge(e->target->records, 1);
  bool is_dag = part->kind == TD_DAG && depth < TARGET_NESTING_LIMIT;
  if (part->kind == TD_BITS) {
    add_field_bits(e, e->instruction->record, part);
  } else if (part->kind == TD_BIT) {
    add_bit(e, FIXED, part->integer);
  } else if (is_dag && (dag_operator_is(part, "ascend") || dag_operator_is(part, "descend"))) {
    size_t count = td_dag_count(part);
    bool ascend = dag_operator_is(part, "ascend");
    for (size_t i = 0; i < count; i++)
      add_part(e, td_dag_argument(part, ascend ? i : count - 1 - i), depth + 1);
  } else if (is_dag && (dag_operator_is(part, "operand") || dag_operator_is(part, "slice"))) {
    add_operand_part(e, part, dag_operator_is(part, "slice"));
  } else {
    fail_part(e, part);
  }
}

static void read_bits(Encoder *e) {
  const TdRecord *record = e->instruction->record;
  const TdRecord *by_mode = target_default_mode(td_get_def(record, "EncodingInfos"));
  const TdValue *inst = td_get(by_mode ? by_mode : record, "Inst");
  e->bits.count = 0;
  if (!inst || inst->kind == TD_UNSET || td_get_bit(record, "isPseudo"))
    return;
  if (inst->kind == TD_BITS)
    add_field_bits(e, by_mode ? by_mode : record, inst);
  else
    add_part(e, inst, 0);
  const TdRecord *info = td_get_def(e->target->record, "InstructionSet");
  if (!info || !td_get_bit(info, "isLittleEndianEncoding"))
    return;
  for (size_t low = 0, high = e->bits.count; low + 1 < high; low++, high--) {
    Bit swapped = e->bits.items[low];
    e->bits.items[low] = e->bits.items[high - 1];
    e->bits.items[high - 1] = swapped;
  }
}

static void write_words(Encoder *e) {
  for (size_t start = 0; start < e->bits.count; start += 64) {
    uint64_t value = 0, mask = 0;
    for (size_t i = 0; i < 64; i++) {
      Bit bit = start + i < e->bits.count ? e->bits.items[start + i] : (Bit){FIXED, 0};
      mask |= (uint64_t)(bit.slot == FIXED) << i;
      value |= (uint64_t)(bit.slot == FIXED && bit.index) << i;
    }
    c_uint(&e->words, value);
    buffer_add_char(&e->words, ',');
    c_uint(&e->words, mask);
    buffer_add(&e->words, STR(",\n"));
    e->word_count += 2;
  }
}

static void write_instruction(Encoder *e) {
  Arena *arena = e->target->arena;
  const Bit *bits = e->bits.items;
  size_t count = 0;
  e->scratch.count = 0;
  td_charge(e->target->records, e->bits.count);
  for (size_t start = 0, end; start < e->bits.count; start = end) {
    end = start + 1;
    if (bits[start].slot == FIXED)
      continue;
    while (end < e->bits.count && end % 64 && bits[end].slot == bits[start].slot &&
           bits[end].index == bits[end - 1].index + 1)
      end++;
    C_ROW(&e->scratch, bits[start].slot, bits[start].index, end - start, start);
    count++;
  }
  const size_t *first_run = map_get(&e->shared_runs, buffer_str(&e->scratch));
  if (!first_run) {
    first_run = arena_copy(arena, &e->run_count, sizeof e->run_count);
    map_put(arena, &e->shared_runs, str_of(str_copy(arena, buffer_str(&e->scratch))),
            (void *)first_run);
    buffer_add(&e->runs, buffer_str(&e->scratch));
    e->run_count += count;
  }
  C_ROW(&e->rows, e->bits.count ? e->word_count : 0, *first_run, e->bits.count, count);
  write_words(e);
}

void emit_encoder_tables(const Target *target, Buffer *out) {
  Encoder e = {.target = target, .word_count = 2};
  e.rows = e.words = e.runs = e.scratch = (Buffer){.arena = target->arena};
  buffer_add_text(&e.words, "0,0,\n"); // for the instructions that have no encoding
  VEC_FOR (instruction, &target->instructions) {
    e.instruction = *instruction;
    read_bits(&e);
    write_instruction(&e);
  }
  c_begin_file(target, out);
  c_array(out, "EncoderInstruction", "encodings", &e.rows);
  c_array(out, "uint64_t", "words", &e.words);
  c_array(out, "EncoderRun", "runs", &e.runs);
  buffer_format(out, "const EncoderTables %s_encoder_tables = {encodings, words, runs, %zu};\n",
                c_variable_prefix(target), target->instructions.count);
}
