/** What import, compare and publish take and return. They read and write the files of plain Hive tables. */
package io.lalian.hive;
