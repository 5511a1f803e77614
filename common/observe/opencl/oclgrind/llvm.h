// The few functions of LLVM's stable C interface that are needed. They come from whichever LLVM
// Oclgrind has loaded. Values, types and uses are all opaque pointers.
#ifndef PARLAB_OBSERVE_OPENCL_OCLGRIND_LLVM_H
#define PARLAB_OBSERVE_OPENCL_OCLGRIND_LLVM_H

#include <stddef.h>

enum {
    LLVM_RET = 1,
    LLVM_BR = 2,
    LLVM_SWITCH = 3,
    LLVM_ADD = 8,
    LLVM_MUL = 12,
    LLVM_AND = 23,
    LLVM_XOR = 25,
    LLVM_ALLOCA = 26,
    LLVM_LOAD = 27,
    LLVM_STORE = 28,
    LLVM_ICMP = 42,
    LLVM_PHI = 44,
    LLVM_CALL = 45,
    LLVM_SELECT = 46,
    LLVM_EXTRACT_ELEMENT = 50,
    LLVM_INSERT_ELEMENT = 51,
    LLVM_SHUFFLE_VECTOR = 52,
};
enum { LLVM_INTEGER = 8, LLVM_STRUCT = 10, LLVM_ARRAY = 11, LLVM_POINTER = 12, LLVM_VECTOR = 13 };
enum { LLVM_KERNEL_CONVENTION = 76 };

const void *LLVMIsAInstruction(const void *value);
const void *LLVMIsAArgument(const void *value);
const void *LLVMIsAFunction(const void *value);
const void *LLVMIsAGlobalVariable(const void *value);
const char *LLVMGetValueName2(const void *value, size_t *length);
const char *LLVMGetDebugLocFilename(const void *value, unsigned *length);
unsigned LLVMGetDebugLocLine(const void *value);
unsigned LLVMGetDebugLocColumn(const void *instruction);

int LLVMGetInstructionOpcode(const void *instruction);
unsigned LLVMGetAlignment(const void *access);
const void *LLVMGetInstructionParent(const void *instruction);
int LLVMGetNumOperands(const void *instruction);
const void *LLVMGetOperand(const void *instruction, unsigned index);
unsigned LLVMGetNumArgOperands(const void *call);
const void *LLVMGetCalledValue(const void *call);
const void *LLVMGetIncomingBlock(const void *phi, unsigned index);
int LLVMGetMaskValue(const void *shuffle, unsigned lane);
const void *LLVMGetFirstUse(const void *value);
const void *LLVMGetNextUse(const void *use);
const void *LLVMGetUser(const void *use);

const void *LLVMGetBasicBlockParent(const void *block);
const void *LLVMGetFirstBasicBlock(const void *function);
const void *LLVMGetNextBasicBlock(const void *block);
const void *LLVMGetPreviousBasicBlock(const void *block);
const void *LLVMGetBasicBlockTerminator(const void *block);
const void *LLVMGetFirstInstruction(const void *block);
const void *LLVMGetNextInstruction(const void *instruction);
unsigned LLVMGetNumSuccessors(const void *terminator);
const void *LLVMGetSuccessor(const void *terminator, unsigned index);

const void *LLVMGetGlobalParent(const void *function);
const void *LLVMGetFirstFunction(const void *module);
const void *LLVMGetNextFunction(const void *function);
unsigned LLVMGetFunctionCallConv(const void *function);
int LLVMIsDeclaration(const void *function);
const void *LLVMGetParam(const void *function, unsigned index);

const void *LLVMTypeOf(const void *value);
const void *LLVMGetAllocatedType(const void *variable);
const void *LLVMGlobalGetValueType(const void *variable);
int LLVMGetTypeKind(const void *type);
const void *LLVMGetElementType(const void *type);
unsigned LLVMGetArrayLength(const void *type);
unsigned LLVMGetVectorSize(const void *type);
unsigned LLVMGetPointerAddressSpace(const void *type);

#endif
