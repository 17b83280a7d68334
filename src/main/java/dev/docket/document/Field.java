package dev.docket.document;

import dev.docket.model.BadInput;
import dev.docket.model.Printable;
import dev.docket.model.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A place in a document, and what stands there.
 *
 * <p>Asking for the wrong shape records an error and gives an empty result, so reading goes on and finds the other
 * errors. A field knows its parent; its path is spelled out only for a message.
 */
public final class Field {
    /** {@code overridden} collects the inherited entries that the readers have passed over. */
    private record Source(@Nullable String file, Findings findings, Set<Value.Entry> overridden) {}

    private final Source source;
    private final @Nullable Field parent;
    private final @Nullable String key;
    private final int index;
    private final int line;
    private final Value value;

    private Field(Source source, @Nullable Field parent, @Nullable String key, int index, int line, Value value) {
        this.source = source;
        this.parent = parent;
        this.key = key;
        this.index = index;
        this.line = line;
        this.value = value;
    }

    /** A whole document, absent if it cannot be parsed. Throws {@link BadInput} at once if it is past a limit. */
    public static Field root(Input input, Findings findings) {
        input.requireWithinLimit();
        var source = new Source(input.label(), findings, Collections.newSetFromMap(new IdentityHashMap<>()));
        return new Field(source, null, null, 0, 0, new Value.Nothing(0))
                .holding(() -> Syntax.parse(Encoding.decode(input.bytes()), IntUnaryOperator.identity()));
    }

    /** If this field is text, the document that the text holds; otherwise the field itself. */
    public Field embedded() {
        if (isAbsent() || !(value instanceof Value.Scalar text)) {
            return this;
        }
        return holding(() ->
                Syntax.parse(text.text(), inner -> text.line() + (text.style() == Value.Style.VERBATIM ? inner : 0)));
    }

    Field holding(Supplier<Value> parse) {
        try {
            Value parsed = parse.get();
            Field field = new Field(source, parent, key, index, parsed.line(), parsed);
            if (field.isAbsent() && parent == null) {
                error("is empty");
            }
            return field;
        } catch (Unreadable fault) {
            if (fault.isTooLarge()) {
                throw fault.refusal(source.file(), path());
            }
            findings().error(() -> fault.problem(source.file(), path()));
            return emptied();
        }
    }

    /** The same place with nothing in it, for reading on after an error. */
    public Field emptied() {
        return new Field(source, parent, key, index, line, new Value.Nothing(line));
    }

    /** Left out, null or blank. */
    public boolean isAbsent() {
        return value instanceof Value.Nothing
                || (value instanceof Value.Scalar scalar && scalar.text().isBlank());
    }

    public boolean isText() {
        return value instanceof Value.Scalar;
    }

    public boolean isList() {
        return value instanceof Value.Sequence;
    }

    public boolean isMapping() {
        return value instanceof Value.Mapping;
    }

    /** Records an error if the field is absent, unless its parent has already been refused for its shape. */
    public Field required() {
        if (isAbsent() && (parent == null || parent.isAbsent() || parent.fitsMapping())) {
            error("is required");
        }
        return this;
    }

    /** Trimmed; null if absent or not text. */
    public @Nullable String text() {
        if (isAbsent()) {
            return null;
        }
        if (value instanceof Value.Scalar scalar) {
            return scalar.text().strip();
        }
        expected("a single value");
        return null;
    }

    public String text(String otherwise) {
        String text = text();
        return text == null ? otherwise : text;
    }

    /** What {@code parser} makes of the text; null if absent, or if the parser throws {@link BadValue}. */
    public <T> @Nullable T as(Function<String, T> parser) {
        String text = text();
        try {
            return text == null ? null : parser.apply(text);
        } catch (BadValue e) {
            error(() -> Printable.quoted(text("")) + " " + e.getMessage());
            return null;
        }
    }

    public <T> T as(Function<String, T> parser, T otherwise) {
        T parsed = as(parser);
        return parsed == null ? otherwise : parsed;
    }

    /** The items of a list, less the absent ones. A single value counts as a list of one. */
    public List<Field> items() {
        List<Field> items = allItems();
        items.removeIf(Field::isAbsent);
        return items;
    }

    /** Records an error at each absent item, for a list that would silently mean less without it. */
    public Field withoutGaps() {
        allItems().forEach(Field::refuseIfAbsent);
        return this;
    }

    /** Records an error at each key without a value, for a mapping in which a blank could pass for no limit. */
    public void refuseBlanks() {
        written().forEach(entry -> child(entry).refuseIfAbsent());
    }

    /** Records an error at an empty string, which is what a script sends for a variable that is not set. */
    public Field notBlank() {
        if (isText()) {
            refuseIfAbsent();
        }
        return this;
    }

    private void refuseIfAbsent() {
        if (isAbsent()) {
            error("has no value; give it one, or leave it out");
        }
    }

    List<Field> allItems() {
        List<Value> values = listed();
        List<Field> items = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            items.add(new Field(source, this, null, i, values.get(i).line(), values.get(i)));
        }
        return items;
    }

    /** A list of names. One name may stand by itself, but not with a comma, since several were surely meant. */
    public List<String> names() {
        if (isText() && text("").contains(",")) {
            error(() -> Printable.quoted(text("")) + " would be one name; write a list in [ ]");
        }
        return each(item -> item.text(""));
    }

    /** What {@code reader} makes of each of the {@link #items}. */
    public <T> List<T> each(Function<Field, T> reader) {
        if (isAbsent()) {
            return List.of();
        }
        List<T> read = new ArrayList<>(size());
        for (Field item : items()) {
            read.add(reader.apply(item));
        }
        return List.copyOf(read);
    }

    public int size() {
        return listed().size();
    }

    private List<Value> listed() {
        if (value instanceof Value.Sequence sequence) {
            return sequence.items();
        }
        boolean empty = isAbsent()
                || (value instanceof Value.Mapping mapping && mapping.entries().isEmpty());
        return empty ? List.of() : List.of(value);
    }

    /** A mapping with known keys. */
    public Fields fields(Keys keys) {
        if (!fitsMapping()) {
            expected("keys and values (" + String.join(", ", keys.names()) + ")");
        }
        return new Fields(this, keys, written());
    }

    /** A mapping with the user's own keys, less its nulls. Two keys are duplicates if {@code identity} equates them. */
    public Map<String, Field> entries(UnaryOperator<String> identity) {
        if (!fitsMapping()) {
            expected("keys and values, such as {name: value}");
        }
        List<Value.Entry> written = written();
        Map<String, Value.Entry> seen = new HashMap<>();
        Map<String, Field> entries = new LinkedHashMap<>();
        for (Value.Entry entry : written) {
            String name = entry.key().strip();
            Value.Entry first = written.size() == 1 ? null : seen.putIfAbsent(identity.apply(name), entry);
            if (first != null) {
                repeated(entry, first);
            } else if (!(entry.value() instanceof Value.Nothing)) {
                entries.put(name, child(entry));
            } else if (name.contains(":")) {
                child(entry).error("has no value; a key ends with a colon and a space");
            } else {
                child(entry)
                        .warn(
                                "has no value and is left out; write \"\" for an empty one, and quote text that holds a comma");
            }
        }
        return entries;
    }

    /** The keys of a mapping as they are written, those of its nulls included. */
    public List<String> keys() {
        return written().stream().map(Value.Entry::key).toList();
    }

    /** The field under {@code name}, with no check of the keys beside it. */
    public Field peek(String name) {
        for (Value.Entry entry : written()) {
            if (Keys.comparable(entry.key()).equals(Keys.comparable(name))) {
                return child(name, entry);
            }
        }
        return missing(name);
    }

    /** Some JSON writers cannot tell an empty mapping from an empty list. */
    private boolean fitsMapping() {
        return isMapping() || listed().isEmpty();
    }

    private List<Value.Entry> written() {
        return value instanceof Value.Mapping mapping ? mapping.entries() : List.of();
    }

    Field child(Value.Entry entry) {
        return child(entry.key(), entry);
    }

    Field child(String name, Value.Entry entry) {
        return new Field(source, this, name, 0, entry.line(), entry.value());
    }

    Field missing(String name) {
        return new Field(source, this, name, 0, line, new Value.Nothing(line));
    }

    void repeated(Value.Entry again, Value.Entry first) {
        if (again.inherited()) {
            source.overridden().add(again);
        } else {
            child(again)
                    .error(() ->
                            "duplicate key; " + Printable.quoted(first.key()) + " is already on line " + first.line());
        }
    }

    boolean isOverridden(Value.Entry entry) {
        return source.overridden().contains(entry);
    }

    public void error(String message) {
        error(() -> message);
    }

    public void error(Supplier<String> message) {
        findings().error(() -> problem(message.get()));
    }

    /** A warning names no file or line, so that a snapshot gets the same answer however it arrives. */
    public void warn(String message) {
        findings().warn(() -> path() + ": " + message);
    }

    /** Ends the reading at once if {@code count} is past the limit. */
    public void limit(long count, int limit, String things) {
        if (count > limit) {
            throw Unreadable.tooLarge(line, limit, things).refusal(source.file(), path());
        }
    }

    private void expected(String shape) {
        error(() -> "expected " + shape + ", found "
                + (isText() ? Printable.quoted(text("")) : isList() ? "a list" : "keys and values"));
    }

    /** A problem with this field's file, line and path. */
    public Problem problem(String message) {
        return new Problem(source.file(), line, path(), message);
    }

    Value value() {
        return value;
    }

    public Findings findings() {
        return source.findings();
    }

    public int line() {
        return line;
    }

    public String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        if (key == null) {
            return above + "[" + index + "]";
        }
        return (above.isEmpty() ? "" : above + ".") + Printable.excerpt(key);
    }
}
