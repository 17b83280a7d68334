package dev.docket.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.drools.model.Model;

/**
 * The classes that a rule set compiles to.
 *
 * @param models the names of those that list the rules
 */
record CompiledRules(Map<String, byte[]> classes, List<String> models) {

    /** In a class loader of their own, which goes when the rules do. */
    ClassLoader load() {
        return new ClassLoader(CompiledRules.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                if (bytes == null) {
                    throw new ClassNotFoundException(name);
                }
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
    }

    List<Model> models(ClassLoader loader) {
        List<Model> instances = new ArrayList<>();
        for (String name : models) {
            try {
                instances.add(loader.loadClass(name)
                        .asSubclass(Model.class)
                        .getConstructor()
                        .newInstance());
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot load the compiled rules", e);
            }
        }
        return instances;
    }
}
