<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title=""/>
    <tab type="pages" visible="yes" title="" intro=""/>
    <tab type="usergroup" title="API">
      <tab type="filelist" visible="yes" title="Headers" intro="Every header of common/."/>
      <tab type="classlist" visible="yes" title="Structs" intro="Every public struct."/>
      <tab type="globals" visible="yes" title="Index" intro=""/>
    </tab>
  </navindex>
</doxygenlayout>
