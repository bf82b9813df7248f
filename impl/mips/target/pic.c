// The directives of position-independent code, which set up, save and restore $gp. Each belongs to
// o32 or to the new ABIs, and does nothing elsewhere.
#include "impl/mips/target/directives.h"
#include "impl/mips/target/macros/macro.h"

bool directive_abicalls(Assembler *as, Cursor *cursor, int unused) {
  (void)cursor;
  (void)unused;
  as->target->pic = as->target->abicalls = true;
  as->target->small_data_limit = 0;
  return true;
}

bool directive_option(Assembler *as, Cursor *cursor, int unused) {
  Str option = cursor_word(cursor);
  if (str_is(option, "pic2"))
    return directive_abicalls(as, cursor, unused);
  if (str_is(option, "pic0"))
    as->target->pic = false;
  else if (option.length == 4 && str_starts_with(option, STR("pic")))
    return error_at(as, option.data, "only pic0 and pic2 are supported");
  else if (!option.length || !char_is(option.data[0], CHAR_NAME_START))
    return error_at(as, option.data, "expected an option such as pic2");
  else if (!str_starts_with(option, STR("O")))
    warning_at(as, option.data, "unknown option '%.*s'", STR_ARG(option));
  return true;
}

static bool is_ignored(Assembler *as, Cursor *cursor, bool in_this_abi) {
  settle_module(as);
  if (as->target->pic && in_this_abi)
    return false;
  cursor_rest(cursor);
  return true;
}

// Code that will not be in a shared library can name $gp's value outright.
static bool knows_gp(const Assembler *as) {
  return !as->target->options->shared && !has_wide_symbols(as);
}

static void load_gp(Assembler *as, Str name) {
  Value address = {symbol_named(as, name), 0};
  address.symbol->type = STT_OBJECT;
  PUT(LUI, R(as->target->gp), RELOCATED(HI, address));
  PUT(ADDIU, R(as->target->gp), R(as->target->gp), RELOCATED(LO, address));
}

bool directive_cpload(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  unsigned function;
  if (is_ignored(as, cursor, !is_new_abi(as)))
    return true;
  if (!parse_gpr(as, cursor, &function))
    return false;
  if (!as->target->settings.noreorder)
    warning_at(as, NULL, "'.cpload' belongs under '.set noreorder'");
  LongMacro complaint = macro_begin(as);
  load_gp(as, knows_gp(as) ? STR("__gnu_local_gp") : STR("_gp_disp"));
  if (!knows_gp(as))
    PUT(ADDU, R(as->target->gp), R(as->target->gp), R(function));
  macro_end(as, complaint);
  return true;
}

bool directive_cprestore(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  int64_t offset;
  if (is_ignored(as, cursor, !is_new_abi(as)))
    return true;
  if (!parse_constant(as, cursor, &offset))
    return false;
  as->target->saved_gp = (SavedGp){.saved = offset >= 0, .where = offset};
  LongMacro complaint = macro_begin(as);
  put_frame_access(as, has_wide_addresses(as) ? MipsInst_SD : MipsInst_SW, as->target->gp, offset,
                   SP);
  macro_end(as, complaint);
  return true;
}

static MipsOperand distance_to_gp(Value function, MipsOperator part) {
  return (MipsOperand){.value = function,
                       .operators = {MIPS_OPERATOR_GP_REL, MIPS_OPERATOR_NEG, (uint8_t)part}};
}

bool directive_cpsetup(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  MipsState *state = as->target;
  if (is_ignored(as, cursor, is_new_abi(as)))
    return true;
  unsigned function_register, gp = state->gp;
  if (!parse_gpr(as, cursor, &function_register) || !expect_char(as, cursor, ','))
    return false;
  int64_t where = mips_parse_register(as, &state->settings.mode, cursor, MIPS_GPR);
  bool in_register = where >= 0;
  if ((!in_register && !parse_constant(as, cursor, &where)) || !expect_char(as, cursor, ','))
    return false;
  Value function;
  if (mips_parse_register(as, &state->settings.mode, cursor, MIPS_GPR) >= 0)
    return error_at(as, NULL, "the last operand must be the function's label, not a register");
  if (!parse_expression(as, cursor, &function))
    return false;
  state->saved_gp = (SavedGp){.saved = true, .in_register = in_register, .where = where};

  LongMacro complaint = macro_begin(as);
  if (in_register)
    put_move(as, (unsigned)where, gp);
  else
    put_frame_access(as, MipsInst_SD, gp, where, SP);
  if (knows_gp(as)) {
    load_gp(as, STR("__gnu_local_gp"));
  } else {
    PUT(LUI, R(gp), distance_to_gp(function, MIPS_OPERATOR_HI));
    PUT(ADDIU, R(gp), R(gp), distance_to_gp(function, MIPS_OPERATOR_LO));
    put_address_sum(as, gp, gp, function_register);
  }
  macro_end(as, complaint);
  return true;
}

bool directive_cplocal(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  return is_ignored(as, cursor, is_new_abi(as)) || parse_gpr(as, cursor, &as->target->gp);
}

bool directive_cpreturn(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  MipsState *state = as->target;
  if (is_ignored(as, cursor, is_new_abi(as)))
    return true;
  if (!state->saved_gp.saved)
    return error_at(as, NULL, "'.cpreturn' without '.cpsetup'");
  LongMacro complaint = macro_begin(as);
  if (state->saved_gp.in_register)
    put_move(as, state->gp, (unsigned)state->saved_gp.where);
  else
    put_frame_access(as, MipsInst_LD, state->gp, state->saved_gp.where, SP);
  macro_end(as, complaint);
  return true;
}

bool directive_cpadd(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  unsigned target;
  if (is_ignored(as, cursor, true))
    return true;
  if (!parse_gpr(as, cursor, &target))
    return false;
  LongMacro complaint = macro_begin(as);
  put_address_sum(as, target, target, as->target->gp);
  macro_end(as, complaint);
  return true;
}
