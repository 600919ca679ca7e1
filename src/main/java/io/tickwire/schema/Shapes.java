package io.tickwire.schema;

import io.tickwire.Internal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The shapes of a room's records. A record is written as a list of its type id and its fields. */
@Internal
public final class Shapes {
    private final Map<Class<?>, Shape> byClass = new HashMap<>();
    private final Map<Long, Shape> byId = new HashMap<>();

    public Shapes(Collection<? extends Shape> shapes) {
        for (Shape shape : shapes) {
            byClass.put(shape.javaType(), shape);
            byId.put((long) shape.typeId(), shape);
        }
    }

    public Shape of(Class<?> type) {
        Shape shape = byClass.get(type);
        if (shape == null) {
            throw new IllegalArgumentException(type.getName() + " is not declared in this room type");
        }
        return shape;
    }

    public List<Object> write(Record value) {
        Shape shape = of(value.getClass());
        return List.of((long) shape.typeId(), shape.toWire(value));
    }

    public Record read(Object tree) {
        List<Object> pair = WireType.items(tree);
        Shape shape = byId.get((Long) pair.get(0));
        if (shape == null) {
            throw new WireException("type id " + pair.get(0) + " is not one of this build of the game");
        }
        return shape.fromWire(pair.get(1));
    }
}
