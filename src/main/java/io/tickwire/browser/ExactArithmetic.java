package io.tickwire.browser;

import io.tickwire.Internal;
import io.tickwire.browser.runtime.Arithmetic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.Variable;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.CastNumberInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.NumericOperandType;

/**
 * Rewrites code on its way into TeaVM so that it computes what the JVM does. By itself TeaVM never rounds to float,
 * wraps where a cast should saturate, and divides an int by zero without complaint.
 */
@Internal
public final class ExactArithmetic implements ClassHolderTransformer {
    private static final Set<BinaryOperation> ROUNDED =
            Set.of(BinaryOperation.ADD, BinaryOperation.SUBTRACT, BinaryOperation.MULTIPLY, BinaryOperation.DIVIDE);
    private static final Set<BinaryOperation> DIVIDING = Set.of(BinaryOperation.DIVIDE, BinaryOperation.MODULO);

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (type.getName().startsWith("org.teavm.") || type.getName().equals(Arithmetic.class.getName())) {
            return;
        }
        for (MethodHolder method : type.getMethods()) {
            Program program = method.getProgram();
            if (program != null) {
                List<Instruction> instructions = new ArrayList<>();
                for (BasicBlock block : program.getBasicBlocks()) {
                    block.forEach(instructions::add);
                }
                instructions.forEach(instruction -> rewrite(program, instruction));
            }
        }
    }

    private static void rewrite(Program program, Instruction instruction) {
        if (instruction instanceof BinaryInstruction binary) {
            rewriteBinary(program, binary);
        } else if (instruction instanceof CastNumberInstruction cast) {
            rewriteCast(cast);
        } else if (instruction instanceof InvokeInstruction call
                && call.getMethod().getName().equals("round")
                && call.getMethod().getClassName().matches("java\\.lang\\.(Strict)?Math")) {
            call.setMethod(new MethodReference(
                    Arithmetic.class.getName(), call.getMethod().getDescriptor()));
        }
    }

    private static void rewriteBinary(Program program, BinaryInstruction binary) {
        Class<?> type = classOf(binary.getOperandType());
        if (type == float.class && ROUNDED.contains(binary.getOperation())) {
            Variable wide = program.createVariable();
            binary.insertNext(call(binary, "narrow", type, type, wide, binary.getReceiver()));
            binary.setReceiver(wide);
        } else if (isWhole(type) && DIVIDING.contains(binary.getOperation())) {
            Variable checked = program.createVariable();
            binary.insertPrevious(call(binary, "divisor", type, type, binary.getSecondOperand(), checked));
            binary.setSecondOperand(checked);
        }
    }

    private static void rewriteCast(CastNumberInstruction cast) {
        Class<?> from = classOf(cast.getSourceType());
        Class<?> to = classOf(cast.getTargetType());
        if (from != to && (to == float.class || (isWhole(to) && !isWhole(from)))) {
            String name = to == float.class ? "toFloat" : to == int.class ? "toInt" : "toLong";
            cast.replace(call(cast, name, from, to, cast.getValue(), cast.getReceiver()));
        }
    }

    private static Instruction call(
            Instruction at, String name, Class<?> from, Class<?> to, Variable in, Variable out) {
        InvokeInstruction call = new InvokeInstruction();
        call.setType(InvocationType.SPECIAL);
        call.setMethod(new MethodReference(Arithmetic.class, name, from, to));
        call.setArguments(in);
        call.setReceiver(out);
        call.setLocation(at.getLocation());
        return call;
    }

    private static boolean isWhole(Class<?> type) {
        return type == int.class || type == long.class;
    }

    private static Class<?> classOf(NumericOperandType type) {
        return switch (type) {
            case INT -> int.class;
            case LONG -> long.class;
            case FLOAT -> float.class;
            case DOUBLE -> double.class;
        };
    }
}
