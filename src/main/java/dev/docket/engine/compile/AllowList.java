package dev.docket.engine.compile;

import dev.docket.facts.Job;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What compiled rules may use. Members are written as {@code java.lang.Math.max(II)I}. */
final class AllowList {
    private static final String FACTS = Job.class.getPackageName() + ".";

    private static final String CLOCK = "rules may not read the wall clock; match Clock( ) for the snapshot's time";
    private static final String CHANCE = "rules may not use randomness, as the same snapshot must give the same answer";
    private static final String THREADS = "rules may not use threads";
    private static final String OUTSIDE = "rules may not use System, files, the network or processes";
    private static final String REFLECTION = "rules may not use reflection";
    private static final String MACHINE = "it differs from one machine to the next; name the zone or locale";
    private static final String IDENTITY = "this hash code differs from one run to the next; use an id or a name";
    private static final String ENGINE = "rules may insert, modify and delete facts, but not steer the engine";

    private record Ban(Pattern members, String why) {
        Ban(String members, String why) {
            this(Pattern.compile(members), why);
        }
    }

    /** These come first: they make exceptions to what is allowed, and give better reasons for what is not. */
    private static final List<Ban> BANS = List.of(
            new Ban(
                    "java\\.lang\\.System\\.(currentTimeMillis|nanoTime)\\(|java\\.time\\.(\\w+\\.now\\(|Clock\\.|InstantSource\\.)|java\\.util\\.(Date|\\w*Calendar)\\.",
                    CLOCK),
            new Ban(
                    "java\\.lang\\.(Strict)?Math\\.random\\(|java\\.[\\w.]*(Random\\w*|UUID)\\.|java\\.util\\.Collections\\.shuffle\\(",
                    CHANCE),
            new Ban(
                    "java\\.lang\\.System\\.identityHashCode\\(|(java\\.lang\\.(Object|Enum)|dev\\.docket\\.[\\w.$]+)\\.hashCode\\(|java\\.util\\.IdentityHashMap\\.",
                    IDENTITY),
            new Ban(
                    "java\\.lang\\.(Thread\\w*\\.|Object\\.(wait|notify|notifyAll)\\()|java\\.util\\.(Timer\\w*\\.|concurrent\\.(?!atomic|TimeUnit\\.(to|convert|[A-Z])))|java\\.util\\.[\\w.]+\\.parallel\\w*\\(",
                    THREADS),
            new Ban(
                    "java\\.lang\\.(System\\.(?!arraycopy)|Runtime\\.|Process\\w*\\.)|java\\.(io|nio(?!\\.charset\\.StandardCharsets)|net|sql|rmi)\\.|java\\.lang\\.(Integer\\.getInteger|Long\\.getLong|Boolean\\.getBoolean|\\w+\\.printStackTrace)\\(",
                    OUTSIDE),
            new Ban(
                    "java\\.lang\\.(Class\\.(?!getSimpleName|getName|isInstance|cast|desiredAssertionStatus)|ClassLoader\\.|Module\\w*\\.|StackWalker|reflect\\.|invoke\\.|\\w+\\.getStackTrace\\()",
                    REFLECTION),
            new Ban(
                    "java\\.time\\.Zone\\w+\\.systemDefault\\(|java\\.util\\.(TimeZone\\.|Locale\\.[gs]etDefault\\()",
                    MACHINE),
            new Ban(
                    "org\\.drools\\.(model\\.Drools\\w*|modelcompiler\\.consequence\\.\\w+|[\\w.]+\\.KnowledgeHelper)\\.(?!(insert|insertLogical|logicalInsert|update|delete|retract|asKnowledgeHelper|getRule)\\()|org\\.kie\\.api\\.(runtime|Kie)",
                    ENGINE));

    private static final Pattern ALLOWED = Pattern.compile(String.join(
            "|",
            "java\\.lang\\.(Object|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath|Number|Integer|Long|Short|Byte|Double|Float|Boolean|Character)\\.",
            "java\\.lang\\.System\\.arraycopy\\(",
            "java\\.lang\\.(Enum|Record|Class|Comparable|Iterable|Runnable|Throwable|\\w*Exception|\\w*Error)\\.",
            "java\\.util\\.(\\w*(List|Set|Map|Queue|Deque|Iterator|Collection)|\\w*Map\\$\\w+|Stack|Vector|Collections|Arrays|Objects|Comparator)\\.",
            "java\\.util\\.(Optional\\w*|\\w+SummaryStatistics|StringJoiner|StringTokenizer|Locale|HexFormat|\\w+Exception)\\.",
            "java\\.util\\.(function|stream|regex|concurrent)\\.",
            "java\\.(math|time)\\.",
            "java\\.text\\.(Normalizer|DecimalFormat|NumberFormat)|java\\.nio\\.charset\\.StandardCharsets\\.",
            // What Drools' own code for a rule calls. Authors cannot name these.
            "org\\.drools\\.(model|modelcompiler|mvelcompiler|util|core\\.base\\.accumulators)\\.",
            "org\\.drools\\.[\\w.]+\\.(KnowledgeHelper|RuleImpl)\\.",
            "org\\.kie\\.api\\.definition\\.rule\\.Rule\\.getName\\("));

    private AllowList() {}

    /** Why the member may not be used, if it may not. A field has no descriptor, and a constructor is {@code <init>}. */
    static Optional<String> objection(String owner, String name, String descriptor) {
        String member = owner + "." + name + descriptor;
        for (Ban ban : BANS) {
            if (ban.members.matcher(member).lookingAt()) {
                return Optional.of(ban.why);
            }
        }
        if (name.equals("<init>") && owner.startsWith(FACTS)) {
            return Optional.of("only Docket makes its facts; declare a type of your own");
        }
        if (owner.startsWith("dev.docket.")) {
            boolean exposesInternals =
                    descriptor.replace(FACTS.replace('.', '/'), "").contains("dev/docket/");
            return owner.startsWith(FACTS) && !exposesInternals
                    ? Optional.empty()
                    : Optional.of("it is internal to Docket; rules use the facts in " + Job.class.getPackageName());
        }
        return ALLOWED.matcher(member).lookingAt()
                ? Optional.empty()
                : Optional.of("rules may use the facts, and Java's numbers, text, collections, streams and java.time");
    }
}
