/** CSV and JSON Lines. */
open module dev.penstock.formats {
    requires transitive dev.penstock.core;
    requires transitive com.fasterxml.jackson.databind;
    requires com.fasterxml.jackson.datatype.jdk8;
    requires com.fasterxml.jackson.datatype.jsr310;
    requires com.fasterxml.jackson.module.paramnames;
    requires de.siegmar.fastcsv;
    requires static tools.jackson.databind;
    requires static org.jspecify;

    exports dev.penstock.formats;
}
