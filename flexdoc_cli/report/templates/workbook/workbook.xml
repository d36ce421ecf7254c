<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
{% macro sheet_name(sheet) %}Documents{% if sheet > 1 %} {{ sheet }}{% endif %}{% endmacro %}
<bookViews><workbookView/></bookViews>
<sheets>
{% for sheet in range(1, corners | length + 1) %}
<sheet name="{{ sheet_name(sheet) }}" sheetId="{{ sheet }}" r:id="rId{{ sheet }}"/>
{% endfor %}
</sheets>
<definedNames>
{% for column, row in corners %}
<definedName name="_xlnm._FilterDatabase" localSheetId="{{ loop.index0 }}" hidden="1">'{{ sheet_name(loop.index) }}'!$A$1:${{ column }}${{ row }}</definedName>
{% endfor %}
</definedNames>
</workbook>
