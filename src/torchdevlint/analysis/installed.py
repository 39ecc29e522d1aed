"""The one list of all that the interpreter knows beyond Python."""

from __future__ import annotations

from torchdevlint import ir
from torchdevlint.analysis import relevance, roles, skipped_calls
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FunctionTable, Hooks, Model, Models
from torchdevlint.analysis.interpreter import assignments, builtin_calls, expressions, loops, python_values, statements
from torchdevlint.analysis.libraries import (
    batches,
    checkpoints,
    copies,
    cuda_calls,
    declared_moves,
    device_arguments,
    distributed,
    environment,
    frameworks,
    library_calls,
    library_objects,
    loaders,
    module_trees,
    modules,
    nn_layers,
    optimizers,
    pickling,
    recomputation,
    sampling,
    self_placing,
    third_party,
    traces,
    unknown_calls,
    wrappers,
)
from torchdevlint.analysis.tensors import (
    arithmetic,
    arrays,
    autograd,
    default_devices,
    device_tests,
    factories,
    host_results,
    mixing,
    placement,
    retention,
    tensor_members,
    type_tests,
    variables,
)
from torchdevlint.domain.tensors import Array, Checkpoint, DeviceValue, Parameters, Shape, StateDict, Tensor
from torchdevlint.domain.values import Const, External, ObjectKind, Opaque

_FUNCTION_TABLES = (
    arithmetic.FUNCTIONS,
    arrays.FUNCTIONS,
    autograd.FUNCTIONS,
    builtin_calls.FUNCTIONS,
    checkpoints.FUNCTIONS,
    copies.FUNCTIONS,
    cuda_calls.FUNCTIONS,
    default_devices.FUNCTIONS,
    distributed.FUNCTIONS,
    environment.FUNCTIONS,
    factories.FUNCTIONS,
    loaders.FUNCTIONS,
    optimizers.FUNCTIONS,
    pickling.FUNCTIONS,
    placement.FUNCTIONS,
    python_values.FUNCTIONS,
    recomputation.FUNCTIONS,
    sampling.FUNCTIONS,
    self_placing.FUNCTIONS,
    third_party.FUNCTIONS,
    traces.FUNCTIONS,
    type_tests.FUNCTIONS,
    wrappers.FUNCTIONS,
)

_KINDS: dict[type | ObjectKind, Model[Context]] = {
    **python_values.KINDS,
    External: library_calls.LIBRARY_NAME,
    Opaque: unknown_calls.UNKNOWN,
    Tensor: tensor_members.TENSOR,
    Shape: tensor_members.SHAPE,
    Array: arrays.ARRAY,
    StateDict: checkpoints.STATE_DICT,
    Parameters: tensor_members.PARAMETERS,
    Const: placement.TEXT,
    DeviceValue: placement.DEVICE,
    Checkpoint: checkpoints.CHECKPOINT,
    ObjectKind.PLAIN: library_objects.PLAIN,
    ObjectKind.MODULE: modules.MODULE,
    ObjectKind.WRAPPER: wrappers.WRAPPER,
    ObjectKind.OPTIMIZER: optimizers.OPTIMIZER,
    ObjectKind.LOADER: loaders.LOADER,
    ObjectKind.DATASET: loaders.DATASET,
    ObjectKind.DISTRIBUTION: sampling.DISTRIBUTION,
    ObjectKind.GENERATOR: sampling.GENERATOR,
    ObjectKind.TOKENIZER: batches.TOKENIZER,
    ObjectKind.BATCH: batches.BATCH,
    ObjectKind.ACCELERATOR: frameworks.ACCELERATOR,
    ObjectKind.HOST_READER: third_party.HOST_READER,
    ObjectKind.TO_TENSOR: third_party.TO_TENSOR,
    ObjectKind.TRANSFORM: third_party.TRANSFORM,
}

_HOOKS: Hooks[Context] = Hooks(
    binary=arithmetic.binary,
    unary=arithmetic.unary,
    elementwise_comparison=arithmetic.comparison,
    compared=device_tests.compared,
    library_name_tested=device_tests.test_library_name,
    type_test=type_tests.has_type,
    device_name_read=placement.notice_device,
    device_spelled=placement.spelled,
    formatted=placement.formatted_device,
    chosen=placement.notice_choice,
    assigned=variables.assigned,
    reassigned=retention.reassigned,
    accumulated=retention.accumulate,
    kept=retention.keep,
    returned=host_results.note_return,
    block_entered=variables.enter_block,
    loop_repeated=mixing.retract_placeholders,
    calling=device_arguments.check_forwarded,
    declared_call=declared_moves.call,
    matters=relevance.matters,
    passed_over=skipped_calls.pass_over,
    role_of=roles.role_of,
    module_made=module_trees.note_made,
    constructor_can_wait=relevance.constructor_can_wait,
    built_late=module_trees.repeat_move,
    inherited_constructor=module_trees.inherited_constructor,
    inherited_forward=nn_layers.call,
    builds_layers_on_host=skipped_calls.builds_layers_on_host,
)

_FUNCTIONS = FunctionTable(pair for table in _FUNCTION_TABLES for pair in table.items())
_EVALUATORS = {**expressions.EVALUATORS, ir.Walrus: assignments.walrus, ir.Comprehension: loops.comprehension}
MODELS = Models(
    _EVALUATORS, statements.RUNNERS, _KINDS, python_values.INERT.but(call=unknown_calls.call_value), _FUNCTIONS, _HOOKS
)
