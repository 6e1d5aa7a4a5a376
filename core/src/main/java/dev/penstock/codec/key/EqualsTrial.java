package dev.penstock.codec.key;

import dev.penstock.codec.Fields;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a class's {@code equals} on two imagined instances. It interprets the few instructions that comparing fields
 * takes, follows calls to the class's own methods, and refuses the class at anything else.
 */
final class EqualsTrial {
    static final String DESCRIPTOR = "(Ljava/lang/Object;)Z";
    private static final int MAX_CALLS = 1_000;
    private static final Set<String> EQUALITY_METHODS = Set.of(
            "java.util.Objects.equals",
            "java.util.Objects.deepEquals",
            "java.util.Arrays.equals",
            "java.util.Arrays.deepEquals",
            "com.google.common.base.Objects.equal",
            "kotlin.jvm.internal.Intrinsics.areEqual",
            "scala.runtime.BoxesRunTime.equals");
    private static final Set<String> BOXES =
            Set.of("Long", "Integer", "Short", "Byte", "Character", "Boolean", "Double", "Float");
    private static final Set<String> LOSSLESS_CONVERSIONS = Set.of("valueOf", "doubleToLongBits", "floatToIntBits");

    /** A value on the stack is one of these, a {@link Read}, an {@code Integer} or a {@code Class}. */
    private enum Token {
        THIS,
        OTHER,
        NULL,
        /** Either instance's hash code. The two may collide, so they prove nothing. */
        HASH
    }

    private record Read(Object instance, Field field) {}

    private final Class<?> type;
    private final Map<Class<?>, ClassFile> files;
    private final Set<Field> read;
    private final @Nullable Field differing;
    private final @Nullable Field nullInBoth;
    private int calls;

    EqualsTrial(
            Class<?> type,
            Map<Class<?>, ClassFile> files,
            Set<Field> read,
            @Nullable Field differing,
            @Nullable Field nullInBoth) {
        this.type = type;
        this.files = files;
        this.read = read;
        this.differing = differing;
        this.nullInBoth = nullInBoth;
    }

    /** What the method returns. Adds the fields that it looks at to {@code read}. */
    boolean answer() throws IOException, ReflectiveOperationException {
        return !same(call(type, "equals", DESCRIPTOR, Token.THIS, Token.OTHER), 0);
    }

    private Object call(Class<?> start, String name, String descriptor, Object... arguments)
            throws IOException, ReflectiveOperationException {
        for (Class<?> owner = start; !Fields.isJdk(owner) && calls++ < MAX_CALLS; owner = owner.getSuperclass()) {
            ClassFile file = files.containsKey(owner) ? files.get(owner) : ClassFile.of(owner);
            if (file == null) {
                throw new IOException("the class loader does not offer " + owner.getName() + " as a resource");
            }
            files.put(owner, file);
            byte[] body = file.body(name, descriptor);
            if (body != null) {
                return run(file, ByteBuffer.wrap(body), Arrays.copyOf(arguments, 256));
            }
        }
        throw refusal("calls " + name);
    }

    private Object run(ClassFile file, ByteBuffer code, Object[] locals)
            throws IOException, ReflectiveOperationException {
        Deque<Object> stack = new ArrayDeque<>();
        while (true) {
            int op = code.get() & 0xff;
            switch (op) {
                case 0x01 -> stack.push(Token.NULL); // aconst_null
                case 0x03, 0x04 -> stack.push(op - 0x03); // iconst_0, iconst_1
                case 0x12 -> stack.push(load(file.className(code.get() & 0xff))); // ldc
                case 0x13 -> stack.push(load(file.className(code.getChar()))); // ldc_w
                case 0x15, 0x19 -> stack.push(locals[code.get() & 0xff]); // iload, aload
                case 0x1a, 0x1b, 0x1c, 0x1d, 0x2a, 0x2b, 0x2c, 0x2d -> stack.push(locals[(op - 0x1a) % 4]);
                case 0x36, 0x3a -> locals[code.get() & 0xff] = stack.pop(); // istore, astore
                case 0x3b, 0x3c, 0x3d, 0x3e, 0x4b, 0x4c, 0x4d, 0x4e -> locals[(op - 0x3b) % 4] = stack.pop();
                case 0x57 -> stack.pop(); // pop
                case 0x59 -> stack.push(stack.element()); // dup
                case 0x94, 0x95, 0x96, 0x97, 0x98 ->
                    stack.push(same(stack.pop(), stack.pop()) ? 0 : 1); // lcmp to dcmpg
                case 0x99, 0x9a -> jump(code, same(stack.pop(), 0) == (op == 0x99)); // ifeq, ifne
                case 0x9f, 0xa5 -> jump(code, same(stack.pop(), stack.pop())); // if_icmpeq, if_acmpeq
                case 0xa0, 0xa6 -> jump(code, !same(stack.pop(), stack.pop())); // if_icmpne, if_acmpne
                case 0xa7 -> jump(code, true); // goto
                case 0xc6, 0xc7 -> jump(code, same(stack.pop(), Token.NULL) == (op == 0xc6)); // ifnull, ifnonnull
                case 0xb4 -> stack.push(readField(stack.pop(), file.member(code.getChar()))); // getfield
                case 0xb6, 0xb7, 0xb8, 0xb9 -> { // invokevirtual, invokespecial, invokestatic, invokeinterface
                    stack.push(invoke(op, file.member(code.getChar()), stack));
                    code.position(code.position() + (op == 0xb9 ? 2 : 0));
                }
                case 0xc0 -> code.getChar(); // checkcast
                case 0xc1 -> { // instanceof
                    requireInstance(stack.pop(), "tests the class of a field");
                    stack.push(load(file.className(code.getChar())).isAssignableFrom(type) ? 1 : 0);
                }
                case 0xac, 0xad, 0xae, 0xaf, 0xb0 -> { // ireturn to areturn
                    return stack.pop();
                }
                default -> throw refusal("computes");
            }
        }
    }

    private void jump(ByteBuffer code, boolean taken) {
        int offset = code.getShort();
        if (offset <= 0) {
            throw refusal("loops");
        }
        code.position(code.position() + (taken ? offset - 3 : 0));
    }

    private Object invoke(int op, ClassFile.Member method, Deque<Object> stack)
            throws IOException, ReflectiveOperationException {
        boolean isStatic = op == 0xb8;
        String name = method.name();
        int parameters = MethodType.fromMethodDescriptorString(method.descriptor(), type.getClassLoader())
                .parameterCount();
        Object[] arguments = new Object[parameters + (isStatic ? 0 : 1)];
        for (int i = arguments.length - 1; i >= 0; i--) {
            arguments[i] = stack.pop();
        }
        if (isStatic) {
            boolean ofBox = BOXES.contains(method.owner().replace("java.lang.", ""));
            if (parameters == 2 && EQUALITY_METHODS.contains(method.owner() + '.' + name)) {
                return same(arguments[0], arguments[1]) ? 1 : 0;
            } else if (ofBox && name.equals("compare")) {
                return same(arguments[0], arguments[1]) ? 0 : 1;
            } else if (ofBox
                    && LOSSLESS_CONVERSIONS.contains(name)
                    && !method.descriptor().contains("String")) {
                return arguments[0];
            }
            return call(load(method.owner()), name, method.descriptor(), arguments);
        }
        if (arguments[0] instanceof Read || arguments[0] instanceof Class) {
            if (name.equals("equals") && parameters == 1) {
                return same(arguments[0], arguments[1]) ? 1 : 0;
            }
        }
        requireInstance(arguments[0], "calls " + name);
        return switch (name + method.descriptor()) {
            case "getClass()Ljava/lang/Class;" -> type;
            case "hashCode()I" -> Token.HASH;
            default -> call(op == 0xb7 ? load(method.owner()) : type, name, method.descriptor(), arguments);
        };
    }

    private Read readField(Object instance, ClassFile.Member member) throws ReflectiveOperationException {
        requireInstance(instance, "looks inside a field");
        for (Class<?> owner = load(member.owner()); owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals(member.name())) {
                    read.add(field);
                    return new Read(instance, field);
                }
            }
        }
        throw new NoSuchFieldException(member.name());
    }

    private boolean same(Object a, Object b) {
        if (!(a instanceof Read left)) {
            if (b instanceof Read) {
                return same(b, a);
            }
            if ((a == Token.HASH) == (b == Token.HASH)) {
                return a.equals(b);
            }
        } else if (b == Token.NULL) {
            return left.field().equals(nullInBoth);
        } else if (b instanceof Read right
                && right.field().equals(left.field())
                && !right.instance().equals(left.instance())) {
            return !left.field().equals(differing);
        }
        throw refusal("compares a field with something other than its counterpart");
    }

    private void requireInstance(Object value, String otherwise) {
        if (value != Token.THIS && value != Token.OTHER) {
            throw refusal(otherwise);
        }
    }

    private Class<?> load(@Nullable String name) throws ClassNotFoundException {
        if (name == null) {
            throw refusal("uses a constant");
        }
        return Class.forName(name, false, type.getClassLoader());
    }

    private IllegalArgumentException refusal(String action) {
        return KeyShape.refusal(type, "its equals method does more than compare fields one by one (it " + action + ")");
    }
}
